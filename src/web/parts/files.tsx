// Files that the visitor chooses or drops.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { InputError } from '../../core/errors.ts';
import { formatBytes } from '../../text/words.ts';
import { Icon } from './controls.tsx';

/** The text of a file, or an `InputError` that names it. `advice` is for one that is too long. */
export async function readText(file: File, mostBytes: number, advice = ''): Promise<string> {
  const refuse = (reason: string): never => {
    throw new InputError('bad-file', reason, { file: file.name });
  };
  if (file.size > mostBytes)
    refuse(
      `it has ${formatBytes(file.size)}, and the page takes ${formatBytes(mostBytes)}. ${advice}`.trim(),
    );
  const bytes = await file.arrayBuffer().catch(() => refuse('it cannot be read. Is it a folder?'));
  const { decodeText } = await import('../../text/decode.ts');
  const text = decodeText(new Uint8Array(bytes));
  if (text.includes('\0')) refuse('it is not a text file.');
  return text.trim() === '' ? refuse('it is empty.') : text;
}

/** Takes the files that are dropped anywhere on the page. */
export function useDroppedFiles(onFiles: (files: File[]) => void): void {
  useEffect(() => {
    function drop({ dataTransfer }: DragEvent): void {
      if (dataTransfer?.files.length) onFiles([...dataTransfer.files]);
    }
    addEventListener('drop', drop);
    return () => removeEventListener('drop', drop);
  });
}

interface FileButtonProps {
  readonly multiple?: boolean;
  readonly onFiles: (files: File[]) => void;
  readonly children: ComponentChildren;
}

export function FileButton({ multiple, onFiles, children }: FileButtonProps): JSX.Element {
  function choose(input: HTMLInputElement): void {
    if (input.files?.length) onFiles([...input.files]);
    // Otherwise the same file, once mended, could not be chosen again.
    input.value = '';
  }
  return (
    <label class="button file">
      <Icon name="upload" /> {children}
      <input type="file" multiple={multiple} onChange={({ currentTarget }) => choose(currentTarget)} />
    </label>
  );
}
