import { useRef } from "preact/hooks";

/** Takes the input's file and empties it, so that choosing the same file again is a change. */
export function takeFile(input: HTMLInputElement, use: (file: File) => void): void {
  const file = input.files?.[0];
  input.value = "";
  if (file) use(file);
}

export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden onChange={(event) => takeFile(event.currentTarget, onFile)} />
    </>
  );
}
