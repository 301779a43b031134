import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Compiles an AssemblyScript entry file to src/generated/NAME.ts, which exports the module as `base64`. */
export async function compileKernel(name: string, entry: string): Promise<void> {
  const flags =
    '-O3 --enable simd --runtime stub --uncheckedBehavior always --noAssert --disableWarning 112 --use abort= -o kernel.wasm';
  const target = `src/generated/${name}.ts`;
  const stamp = `// ${hashOfSources(dirname(entry), flags)}\n`;
  // Compiling is most of a build's time.
  if (existsSync(target) && readFileSync(target, 'utf8').startsWith(stamp)) return;
  const { default: asc } = await import('assemblyscript/asc');
  const { error, stderr } = await asc.main([entry, ...flags.split(' ')], {
    writeFile(_, contents) {
      const base64 = Buffer.from(contents).toString('base64');
      writeFileSync(target, `${stamp}export const base64: string = '${base64}';\n`);
    },
  });
  if (error) throw new Error(`${entry} did not compile:\n${stderr}`);
}

/** Changes with the kernel's files, the flags or the compiler's version. */
function hashOfSources(folder: string, flags: string): string {
  const sources = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const hash = createHash('sha256').update(flags).update(readFileSync('node_modules/assemblyscript/package.json'));
  for (const file of sources.sort()) hash.update(file).update(readFileSync(join(folder, file)));
  return hash.digest('hex');
}
