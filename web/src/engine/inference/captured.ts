/**
 * Graph capture: onnxruntime-web records a run's GPU commands once, and then replays them at almost no cost.
 *
 * A recording has fixed shapes and buffers, so each batch size is a session of its own, with its own weights.
 */

import type * as Ort from "onnxruntime-web";
import type { Tensor } from "./protocol";

const FLOAT_BYTES = 4;
/** Shaders read a buffer in vectors. With a size that is not a multiple of theirs, answers have been silently wrong. */
const ALIGNMENT = 16;

/** A session that replays its recorded commands, for one size of batch. */
export class Captured {
  readonly #session: Ort.InferenceSession;
  readonly #gpu: GPUDevice;
  readonly #inputs: GPUBuffer[] = [];
  readonly #feeds: Record<string, Ort.Tensor> = {};
  readonly #idleReaders: GPUBuffer[] = [];

  /** `session` was made for capture, with its batch dimension fixed at `rows`. */
  constructor(
    ort: typeof Ort,
    session: Ort.InferenceSession,
    gpu: GPUDevice,
    readonly rows: number,
  ) {
    this.#session = session;
    this.#gpu = gpu;
    for (const { name, shape } of session.inputMetadata as Ort.InferenceSession.TensorValueMetadata[]) {
      const dims = shape as number[];
      const bytes = dims.reduce((product, each) => product * each, FLOAT_BYTES);
      const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
      const buffer = gpu.createBuffer({ size: ALIGNMENT * Math.ceil(bytes / ALIGNMENT), usage });
      this.#inputs.push(buffer);
      this.#feeds[name] = ort.Tensor.fromGpuBuffer(buffer, { dataType: "float32", dims });
    }
  }

  /**
   * Resolves once the GPU has its commands, so that the next batch can queue behind them while this one is read back.
   *
   * A smaller batch is padded with whatever the other rows last held, and those rows are not read.
   */
  async start(inputs: Tensor[]): Promise<{ output: Promise<Float32Array> }> {
    const gpu = this.#gpu;
    for (const [i, { data }] of inputs.entries()) gpu.queue.writeBuffer(this.#inputs[i] as GPUBuffer, 0, data);
    // Given a buffer of ours for the output, onnxruntime-web throws now and then. So it uses its own, and we copy.
    const [output] = Object.values(await this.#session.run(this.#feeds)) as [Ort.Tensor];
    const rowBytes = (FLOAT_BYTES * output.size) / this.rows;
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const reader = this.#idleReaders.pop() ?? gpu.createBuffer({ size: rowBytes * this.rows, usage });
    const bytes = rowBytes * rowsOf(inputs);
    const commands = gpu.createCommandEncoder();
    commands.copyBufferToBuffer(output.gpuBuffer as GPUBuffer, 0, reader, 0, bytes);
    gpu.queue.submit([commands.finish()]);
    output.dispose();
    return { output: this.#read(reader, bytes) };
  }

  async release(): Promise<void> {
    await this.#session.release();
    for (const buffer of [...this.#inputs, ...this.#idleReaders]) buffer.destroy();
  }

  async #read(reader: GPUBuffer, bytes: number): Promise<Float32Array> {
    await reader.mapAsync(GPUMapMode.READ, 0, bytes);
    const output = new Float32Array(reader.getMappedRange(0, bytes).slice(0));
    reader.unmap();
    this.#idleReaders.push(reader);
    return output;
  }
}

/** The size of a batch. */
export function rowsOf(inputs: Tensor[]): number {
  return inputs[0]?.shape[0] ?? 0;
}
