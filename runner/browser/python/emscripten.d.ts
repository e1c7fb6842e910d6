/** The part of Pyodide that is CPython, without its bridge to JavaScript. These names are private, so it is pinned. */
declare module 'pyodide/pyodide.asm.mjs' {
  export interface FileNode {
    mode: number;
    usedBytes: number;
  }

  export interface Device {
    read?(stream: unknown, heap: Int8Array, offset: number, length: number): number;
    write?(stream: unknown, heap: Int8Array, offset: number, length: number): number;
  }

  export interface FileSystem {
    streams: ({ fd: number } | null)[];
    ignorePermissions: boolean;
    chdir(path: string): void;
    chmod(path: string, mode: number): void;
    close(stream: unknown): void;
    create(path: string, mode: number): FileNode;
    isDir(mode: number): boolean;
    lstat(path: string): { mode: number };
    makedev(major: number, minor: number): number;
    mkdev(path: string, device: number): void;
    mkdirTree(path: string): void;
    open(path: string, flags: string): unknown;
    readdir(path: string): string[];
    registerDevice(device: number, operations: Device): void;
    rmdir(path: string): void;
    symlink(target: string, path: string): void;
    unlink(path: string): void;
    writeFile(path: string, content: Uint8Array | string): void;
  }

  export interface Runtime {
    ENV: Record<string, string>;
    FS: FileSystem;
    HEAPU8: Uint8Array;
    HEAPU32: Uint32Array;
    _Py_EMSCRIPTEN_SIGNAL_HANDLING: number;
    _Py_Version: number;
    _PyObject_CallNoArgs(callable: number): number;
    _PyRun_SimpleString(source: number): number;
    _emscripten_get_sbrk_ptr(): number;
    growMemory(bytes: number): number | undefined;
    stackRestore(pointer: number): void;
    stackSave(): number;
    stringToNewUTF8(text: string): number;
  }

  export type SystemCalls = Record<string, (...args: never[]) => unknown>;

  export default function createRuntime(settings: {
    API: object;
    arguments: string[];
    noInitialRun: boolean;
    thisProgram: string;
    preRun: ((runtime: Runtime) => void)[];
    print(line: string): void;
    printErr(line: string): void;
    instantiateWasm(
      imports: { env: SystemCalls },
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
  }): Promise<Runtime>;
}
