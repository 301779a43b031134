import { InputError } from '../../core/errors.js';

export function damagedSav(detail: string): InputError {
  return new InputError(`The SPSS file is damaged: ${detail}. Save it again from SPSS, or use another copy.`);
}

/** Reads a file from front to back. Every length that the file states is checked against what is left of it. */
export class Cursor {
  at = 0;
  private readonly view: DataView;

  constructor(
    readonly bytes: Uint8Array,
    readonly littleEndian: boolean,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Moves on, and gives the position before the move. */
  skip(length: number): number {
    if (!(length >= 0 && length <= this.left)) throw damagedSav('it is cut short');
    this.at += length;
    return this.at - length;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  /** A cursor over the next bytes alone. */
  part(length: number): Cursor {
    return new Cursor(this.take(length), this.littleEndian);
  }

  byte(): number {
    return this.bytes[this.skip(1)]!;
  }

  int32(): number {
    return this.view.getInt32(this.skip(4), this.littleEndian);
  }

  int64(): number {
    return Number(this.view.getBigInt64(this.skip(8), this.littleEndian));
  }

  float64(): number {
    return this.view.getFloat64(this.skip(8), this.littleEndian);
  }

  /** Bytes that follow their own length. */
  counted(): Uint8Array {
    return this.take(this.int32());
  }
}
