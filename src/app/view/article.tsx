import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { markup } from '../../report/markup.js';
import type { Form } from '../form/form.js';
import { withFieldLinks } from '../form/wording.js';

/** `html` is from `renderArticle`, which escapes all users' text. A field that it names links to its place in `form`. */
export function Article({ html, form }: { html: string; form: Form }): JSX.Element {
  const fields = [...form.fields, ...form.readingFields];
  const linked = useMemo(() => withFieldLinks(html, fields), [html, fields.map(({ key }) => key).join()]);
  // biome-ignore lint/a11y: only the links inside are acted on, and a keyboard clicks those too
  return <div onClick={jump} dangerouslySetInnerHTML={{ __html: linked }} />;
}

/** A message in the form's words. */
export function Advice({ text, form }: { text: string; form: Form }): JSX.Element {
  return <Article html={markup`${text}`.source} form={form} />;
}

/** The address names the screen, so a link within it must scroll without changing that. */
function jump(event: MouseEvent): void {
  const link = (event.target as Element).closest('a');
  const target = link && document.getElementById(link.hash.slice(1));
  if (!link?.getAttribute('href')?.startsWith('#')) return;
  event.preventDefault();
  if (!target) return;
  const field = target.closest('.field');
  field?.closest('details')?.setAttribute('open', '');
  const control = field?.querySelector<HTMLElement>('input, select, textarea, summary, button');
  if (!control) target.tabIndex = -1;
  (control ?? target).focus({ preventScroll: true });
  (field ?? target).scrollIntoView({ block: field ? 'center' : 'start' });
}
