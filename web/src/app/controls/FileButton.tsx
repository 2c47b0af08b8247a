/** A button that asks for a file. */

import { useRef } from "preact/hooks";

/** Takes the input's files and empties it, so that choosing the same file again is a change. */
export function takeFiles(input: HTMLInputElement, use: (files: [File, ...File[]]) => void): void {
  const [file, ...others] = input.files ?? [];
  input.value = "";
  if (file) use([file, ...others]);
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={(event) => takeFiles(event.currentTarget, ([file]) => onFile(file))}
      />
    </>
  );
}
