// The only script that the page holds as it is. It unpacks the app's own, which the page's policy allows by its hash.
import { bytesOfBase64 } from './base64.js';

async function inflated(element: Element): Promise<string> {
  const bytes = bytesOfBase64(element.textContent);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
}

async function load(): Promise<void> {
  const [program, packed] = [document.getElementById('program')!, document.getElementById('packed')!];
  const script = document.createElement('script');
  [script.textContent, packed.textContent] = await Promise.all([inflated(program), inflated(packed)]);
  program.replaceWith(script);
}

// The notice is for a browser that cannot start the app, and would otherwise flash by in every one.
const notice = document.querySelector<HTMLElement>('#app p')!;
notice.hidden = true;
void load().finally(() => notice.removeAttribute('hidden'));
