/// <reference path="./saxen.d.ts" />
import { Parser } from 'saxen';
import { InputError } from '../../core/errors.js';

/** Element and attribute names come without their namespace prefix, which differs between programs. */
export interface XmlHandlers {
  open(name: string, attribute: (name: string) => string | undefined): void;
  close?(name: string): void;
  text?(text: string): void;
}

export function damagedWorkbook(): InputError {
  return new InputError('The workbook is damaged or cut short. Save it again from Excel, or use another copy.');
}

const localName = (name: string): string => (name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);

/** saxen cuts a character reference to 16 bits, so those above U+FFFF are resolved before it sees them. */
function withWideCharacters(raw: string): string {
  if (!raw.includes('&#')) return raw;
  return raw.replace(/&#(x[\da-f]+|\d+);/gi, (reference, digits) => {
    const code = Number(`0${digits}`);
    return code > 0xffff && code <= 0x10ffff ? String.fromCodePoint(code) : reference;
  });
}

/** Parses XML, and pauses after each piece so that the caller can pass on what it has gathered. */
export function* parseInPieces(bytes: Uint8Array, { open, close, text }: XmlHandlers): Generator<void> {
  const parser = new Parser()
    .on('openTag', (name, attributes, decode) =>
      open(localName(name), (wanted) => {
        const all = attributes();
        const value =
          all[wanted] ?? (wanted === 'id' ? all[Object.keys(all).find((key) => key.endsWith(':id'))!] : undefined);
        return value && decode(withWideCharacters(value));
      }),
    )
    .on('closeTag', (name) => close?.(localName(name)))
    .on('text', (raw, decode) => text?.(decode(withWideCharacters(raw))))
    .on('cdata', (raw) => text?.(raw))
    .on('error', () => {
      throw damagedWorkbook();
    });
  const decoder = new TextDecoder();
  for (let at = 0; at < bytes.length; at += 2 ** 18) {
    parser.write(decoder.decode(bytes.subarray(at, at + 2 ** 18), { stream: true }));
    yield;
  }
  parser.end();
}

export function parseXml(bytes: Uint8Array | undefined, handlers: XmlHandlers): void {
  if (bytes) Array.from(parseInPieces(bytes, handlers));
}

/** Excel writes a character that XML cannot hold as `_x000D_`. */
export function unescaped(text: string): string {
  return text.includes('_x')
    ? text.replace(/_x([\dA-F]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    : text;
}
