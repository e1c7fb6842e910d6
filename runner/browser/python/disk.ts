import { unzipSync } from 'fflate';
import type { Device, FileSystem } from 'pyodide/pyodide.asm.mjs';

export const FOLDER = '/tmp/solution';
export const DRIVER = '/lib/kata';
const BYTECODE = '/lib/bytecode';
const READ_ONLY = 0o444;
const PYODIDE_OWN = /^_?pyodide\//;
const LASTING = ['/dev', '/lib', '/proc'];
const FIRST_FREE_MAJOR = 80;

/** Python's files, which are in memory but outside its snapshot. */
export class Disk {
  private readonly descriptors: string[] = [];

  constructor(private readonly fs: FileSystem) {}

  /** A file is unzipped when it is first read. */
  addLibrary(folder: string, zip: Uint8Array): void {
    const add = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (name.endsWith('/') || PYODIDE_OWN.test(name)) return false;
      this.makeParent(`${folder}/${name}`);
      let contents: Uint8Array | undefined;
      Object.defineProperties(this.fs.create(`${folder}/${name}`, READ_ONLY), {
        usedBytes: { value: originalSize },
        contents: { get: () => (contents ??= unzipSync(zip, { filter: (file) => file.name === name })[name]) },
      });
      return false;
    };
    unzipSync(zip, { filter: add });
    this.fs.mkdirTree(`${folder}/lib-dynload`);
  }

  addBytecode(path: string, bytecode: Uint8Array): void {
    this.write(BYTECODE + path, bytecode);
  }

  /** Gives the next descriptor, from 0 up, to a device. */
  addDescriptor(device: Device): void {
    const path = `/dev/descriptor${this.descriptors.length}`;
    const number = this.fs.makedev(FIRST_FREE_MAJOR, this.descriptors.push(path));
    this.fs.registerDevice(number, device);
    this.fs.mkdev(path, number);
  }

  /** Makes `/dev/stdin` and its like follow their descriptors. */
  linkStandardStreams(): void {
    this.fs.symlink('/proc/self/fd', '/dev/fd');
    for (const [descriptor, name] of ['stdin', 'stdout', 'stderr'].entries()) {
      this.fs.unlink(`/dev/${name}`);
      this.fs.symlink(`/proc/self/fd/${descriptor}`, `/dev/${name}`);
    }
  }

  write(path: string, content: Uint8Array | string): void {
    this.makeParent(path);
    this.fs.writeFile(path, content);
  }

  /** Leaves what a new process finds. */
  reopen(): void {
    for (const stream of this.fs.streams) if (stream) this.fs.close(stream);
    for (const path of this.descriptors) this.fs.open(path, 'r+');
  }

  /** Removes all that a step wrote, and makes a new working folder. */
  renew(files: Map<string, Uint8Array>): void {
    this.fs.chdir('/');
    this.fs.ignorePermissions = true;
    this.empty('');
    this.fs.ignorePermissions = false;
    this.fs.mkdirTree(FOLDER);
    for (const [name, content] of files) this.write(`${FOLDER}/${name}`, content);
  }

  private makeParent(path: string): void {
    this.fs.mkdirTree(path.slice(0, path.lastIndexOf('/')));
  }

  private empty(folder: string): void {
    for (const name of this.fs.readdir(`${folder}/`)) {
      const path = `${folder}/${name}`;
      if (name === '.' || name === '..' || LASTING.includes(path)) continue;
      if (this.fs.isDir(this.fs.lstat(path).mode)) {
        this.empty(path);
        this.fs.rmdir(path);
      } else this.fs.unlink(path);
    }
  }
}
