import type { Device, FileNode, FileSystem } from 'pyodide/pyodide.asm.mjs';
import type { LibraryFile, LibraryFolder } from './library';
import { Quota } from './quota';

export const FOLDER = '/tmp/solution';
const [READ_ONLY_FOLDER, READ_ONLY_FILE, DEVICE] = [0o040555, 0o100444, 0o020666];
const ENOENT = 44;
const FIRST_FREE_MAJOR = 80;
const NAME_TABLE_SIZE = 1024;
const DEVICES = ['null', 'urandom'];

/** Python's files. They are outside its snapshot, so each step gets a whole new file system. */
export class Disk {
  private readonly descriptors: [name: string, device: number][];
  private readonly devices: [name: string, device: number][];
  private readonly quota: Quota;
  private nodes: FileNode[] = [];

  /** The devices get the descriptors from 0 up. */
  constructor(
    private readonly fs: FileSystem,
    private readonly library: LibraryFolder,
    devices: Device[],
  ) {
    this.descriptors = devices.map((device, index) => {
      const number = fs.makedev(FIRST_FREE_MAJOR, index);
      fs.registerDevice(number, device);
      return [`descriptor${index}`, number];
    });
    this.devices = DEVICES.map((name) => [name, fs.lstat(`/dev/${name}`).rdev]);
    this.quota = new Quota(fs);
  }

  renew(files: Map<string, Uint8Array>): void {
    const { fs } = this;
    Object.assign(fs, { root: null, nameTable: new Array(NAME_TABLE_SIZE), nextInode: 1, currentPath: '/' });
    this.quota.lift();
    this.addFromLibrary(fs.mount(fs.filesystems.MEMFS, {}, '/'), 'lib', this.library);
    const dev = fs.mkdir('/dev');
    const add = ([name, device]: [string, number]): FileNode =>
      fs.filesystems.MEMFS.createNode(dev, name, DEVICE, device);
    this.devices.forEach(add);
    this.nodes = this.descriptors.map(add);
    fs.mkdirTree(FOLDER);
    for (const [name, content] of files) {
      if (name.includes('/')) fs.mkdirTree(`${FOLDER}/${name.slice(0, name.lastIndexOf('/'))}`);
      fs.writeFile(`${FOLDER}/${name}`, content);
    }
    fs.streams = [];
    this.quota.impose();
  }

  /** Leaves the descriptors that a new process finds. */
  reopen(): void {
    this.fs.streams = [];
    for (const node of this.nodes) this.fs.open(Object.assign(node, { mode: node.mode | 0o666 }), 'r+');
  }

  /** Its node is made when it is first looked up, and has no operation that writes. */
  private addFromLibrary(parent: FileNode, name: string, entry: LibraryFolder | LibraryFile): FileNode {
    const { fs } = this;
    const { node_ops, stream_ops } = fs.filesystems.MEMFS;
    const node = fs.createNode(parent, name, entry instanceof Map ? READ_ONLY_FOLDER : READ_ONLY_FILE, 0);
    // Python lists a folder again when its time changes.
    Object.assign(node, { atime: 0, mtime: 0, ctime: 0, stream_ops: { llseek: stream_ops.llseek } });
    if (!(entry instanceof Map)) {
      Object.assign(node, { usedBytes: entry.size, node_ops: { getattr: node_ops.getattr } });
      node.stream_ops.read = (...args: unknown[]): number => {
        node.contents = entry.read();
        return stream_ops.read(...args);
      };
      return node;
    }
    const lookup = (_: FileNode, child: string): FileNode => {
      const found = entry.get(child);
      if (!found) throw new fs.ErrnoError(ENOENT);
      return this.addFromLibrary(node, child, found);
    };
    const readdir = (): string[] => ['.', '..', ...entry.keys()];
    return Object.assign(node, { node_ops: { getattr: node_ops.getattr, lookup, readdir } });
  }
}
