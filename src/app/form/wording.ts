import { asLabel } from '../../analyses/labels.js';
import { type Message, worded } from '../../core/message.js';
import type { JobOffer } from '../jobs.js';

/** A message with each option named by its field's label. */
export function inFormWords(text: Message, { analysis }: JobOffer): string {
  return worded(text, asLabel(analysis));
}
