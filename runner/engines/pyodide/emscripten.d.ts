/** The part of Pyodide that is CPython, without its bridge to JavaScript. These names are private, so it is pinned. */
declare module 'pyodide/pyodide.asm.mjs' {
  export interface FileNode {
    mode: number;
    /** A folder and a device have none. */
    usedBytes?: number;
    contents?: Uint8Array;
    name_next?: FileNode;
    stream_ops: Record<string, unknown>;
  }

  export interface Stream {
    node: FileNode;
    position: number;
    isAppend: boolean;
  }

  export interface Device {
    read?(stream: unknown, heap: Int8Array, offset: number, length: number): number;
    write?(stream: unknown, heap: Int8Array, offset: number, length: number): number;
  }

  export interface FileSystem {
    streams: (Stream | null)[];
    nameTable: (FileNode | undefined)[];
    filesystems: {
      MEMFS: {
        node_ops: Record<string, unknown>;
        stream_ops: { llseek: unknown; read(...args: unknown[]): number };
        createNode: FileSystem['createNode'];
      };
    };
    ErrnoError: new (number: number) => Error;
    createNode(parent: FileNode, name: string, mode: number, device: number): FileNode;
    doSetAttr(stream: Stream | null, node: FileNode, attributes: { size?: number }): void;
    lookupPath(path: string, options?: object): { node: FileNode };
    lstat(path: string): { rdev: number };
    mknod(path: string, mode: number, device: number): FileNode;
    mount(type: object, options: object, path: string): FileNode;
    write(stream: Stream, heap: Int8Array, offset: number, length: number, position?: number): number;
    makedev(major: number, minor: number): number;
    mkdir(path: string): FileNode;
    mkdirTree(path: string, mode?: number): void;
    open(node: FileNode, flags: string): unknown;
    registerDevice(device: number, operations: Device): void;
    writeFile(path: string, content: Uint8Array | string): void;
  }

  export interface Runtime {
    ENV: Record<string, string>;
    FS: FileSystem;
    HEAPU8: Uint8Array;
    HEAPU32: Uint32Array;
    _Py_EMSCRIPTEN_SIGNAL_HANDLING: number;
    _Py_Version: number;
    __Py_HashSecret: number;
    __PyRuntime: number;
    __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: number;
    _emscripten_stack_get_base(): number;
    _emscripten_stack_get_end(): number;
    _PyHash_GetFuncDef(): number;
    _PyRun_SimpleString(source: number): number;
    _emscripten_get_sbrk_ptr(): number;
    UTF8ToString(address: number): string;
    addFunction(call: (...args: number[]) => number, signature: string): number;
    growMemory(bytes: number): number | undefined;
    stackRestore(pointer: number): void;
    stringToNewUTF8(text: string): number;
  }

  export type SystemCalls = Record<string, (...args: number[]) => unknown>;

  export default function createRuntime(settings: {
    API: object;
    arguments: string[];
    noInitialRun: boolean;
    noExitRuntime: boolean;
    thisProgram: string;
    preRun: ((runtime: Runtime) => void)[];
    onRuntimeInitialized(): void;
    print(line: string): void;
    printErr(line: string): void;
    instantiateWasm(
      imports: { env: SystemCalls },
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): void;
  }): Promise<Runtime>;
}
