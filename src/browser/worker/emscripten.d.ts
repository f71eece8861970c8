/** The parts of Pyodide's Emscripten module that the worker uses. The package has no types for this file. */
declare module 'pyodide/pyodide.asm.mjs' {
  export interface Stream {
    readonly path: string;
    seekable: boolean;
    /** Present on a terminal. */
    tty?: { readonly ops: object };
  }

  export interface Device {
    open(stream: Stream): void;
    read?(stream: Stream, heap: Int8Array, offset: number, length: number): number;
    write?(stream: Stream, heap: Int8Array, offset: number, length: number): number;
  }

  export interface FileSystem {
    makedev(major: number, minor: number): number;
    registerDevice(id: number, device: Device): void;
    mkdev(path: string, id: number): void;
    mkdirTree(path: string): void;
    chdir(path: string): void;
    open(path: string, flags: 'r' | 'w'): Stream;
    getStream(descriptor: number): Stream | undefined;
    write(stream: Stream, heap: Int8Array, offset: number, length: number, ...rest: unknown[]): number;
    writeFile(path: string, content: Uint8Array, options?: { canOwn: boolean }): void;
    readFile(path: string): Uint8Array;
    readdir(path: string): string[];
    lstat(path: string): { readonly mode: number };
    isDir(mode: number): boolean;
    isFile(mode: number): boolean;
    /** While this is true, files' permissions are not checked. */
    ignorePermissions: boolean;
  }

  export interface EmscriptenModule {
    readonly FS: FileSystem;
    readonly ENV: Record<string, string>;
    readonly HEAPU8: Uint8Array;
    readonly HEAPU32: Uint32Array;
    readonly ExitStatus: new (status: number) => { readonly status: number };
    _malloc(bytes: number): number;
    _Py_BytesMain(count: number, words: number): number;
    stringToNewUTF8(text: string): number;
  }

  export type Imports = {
    readonly env: {
      emscripten_resize_heap(bytes: number): boolean;
      Jsv_GetError_import(): unknown;
      JsvError_Check(value: unknown): boolean;
    };
    readonly wasi_snapshot_preview1: {
      fd_read(descriptor: number, ...rest: number[]): number;
      random_get(address: number, length: number): number;
    };
  };

  interface Settings {
    readonly noInitialRun: boolean;
    readonly noFSInit: boolean;
    readonly API: { readonly config: object; readonly runtimeEnv: object };
    readonly preRun: ((module: EmscriptenModule) => void)[];
    printErr(text: string): void;
    instantiateWasm(imports: Imports, done: (instance: WebAssembly.Instance, wasm: WebAssembly.Module) => void): void;
  }

  // biome-ignore lint/style/noDefaultExport: the package exports it in this way
  export default function createModule(settings: Settings): Promise<EmscriptenModule>;
}

/** JavaScript Promise Integration, with which WebAssembly can wait for a promise. Older browsers lack it. */
declare namespace WebAssembly {
  const Suspending: new (wait: (...args: number[]) => Promise<number>) => object;
  function promising<Args extends unknown[]>(exported: (...args: Args) => number): (...args: Args) => Promise<number>;
}
