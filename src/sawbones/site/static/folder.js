// Keeps a folder of Python's in-memory file system in IndexedDB.
//
// A file is stored in blocks, and `commit` stores the changed ones in one transaction. So a command
// is stored whole or not at all, and costs the same however long the campaign is. Files in
// subfolders are dated copies: they never change, so each is one Blob, read only if it is opened.

const BLOCK = 16_384;

export class OutOfDate extends Error {}

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const finished = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new OutOfDate());
  });

const blocksOf = (name, first = 0) => IDBKeyRange.bound([name, first], [name, Infinity]);
const blockCount = (size) => Math.ceil(size / BLOCK);

let connection;

// Safari closes the connection of a page that has been long in the background.
async function begin(stores, mode) {
  try {
    return connection.transaction(stores, mode, { durability: "strict" });
  } catch {
    const opening = indexedDB.open("sawbones", 1);
    opening.onupgradeneeded = () => {
      for (const store of ["index", "blocks", "copies"]) opening.result.createObjectStore(store);
    };
    connection = await result(opening);
    connection.onversionchange = () => connection.close();
    return connection.transaction(stores, mode, { durability: "strict" });
  }
}

// Everything that is stored, at one moment. It needs no Python, so it runs while that starts.
export async function readStored() {
  const transaction = await begin(["index", "blocks", "copies"], "readonly");
  const [index, blocks, copies] = await Promise.all([
    result(transaction.objectStore("index").get(0)),
    result(transaction.objectStore("blocks").getAll()),
    result(transaction.objectStore("copies").getAll()),
  ]);
  return { ...(index ?? { revision: 0, files: [] }), blocks, copies };
}

export class StoredFolder {
  #fs;
  #root;
  #revision;
  #files = new Map(); // By name, as they are stored: {node, size}.
  #copies = new Set();
  #changed = new WeakMap(); // By node: the numbers of its blocks that are not stored.

  constructor(fs, root) {
    this.#fs = fs;
    this.#root = root;
    fs.mkdirTree(root);
    const { stream, node: attributes } = fs.filesystems.MEMFS.ops_table.file;
    const [write, setattr] = [stream.write, attributes.setattr];
    stream.write = (opened, buffer, offset, length, position, canOwn) => {
      const { node } = opened;
      const before = node.mtime;
      this.#note(node, position, position + length);
      const written = write(opened, buffer, offset, length, position, canOwn);
      // Python tells a change by the file's time, and some browsers' clocks move in long steps.
      node.mtime = Math.max(node.mtime, before + 1);
      return written;
    };
    attributes.setattr = (node, given) => {
      if (given.size !== undefined) this.#note(node, given.size, node.usedBytes);
      setattr(node, given);
    };
  }

  // Makes the folder what `readStored` found, and forgets any other change.
  load({ revision, files, blocks, copies }) {
    for (const [name] of this.#list()) this.#fs.unlink(`${this.#root}/${name}`);
    this.#revision = revision;
    this.#files = new Map();
    for (const { name, size, mtime } of files) {
      const node = this.#create(name, size, mtime);
      node.contents = new Uint8Array(size);
      this.#files.set(name, { node, size });
      this.#changed.set(node, new Set());
    }
    for (const { name, number, bytes } of blocks)
      this.#files.get(name).node.contents.set(bytes, number * BLOCK);
    this.#copies = new Set(copies.map(({ name }) => name));
    for (const { name, mtime, blob } of copies) {
      let contents;
      Object.defineProperty(this.#create(name, blob.size, mtime), "contents", {
        get: () => (contents ??= new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob))),
        set(written) {
          contents = written;
        },
      });
    }
  }

  // For when the browser has erased what was stored: the next commit stores all of it again.
  forgetStored() {
    [this.#revision, this.#files, this.#copies] = [0, new Map(), new Set()];
  }

  // Resolves to whether anything had changed. Throws OutOfDate if another tab has committed since.
  async commit() {
    const now = new Map(this.#list().filter(([name]) => !name.includes("/")));
    const isStored = ([name, node]) =>
      this.#files.get(name)?.node === node && !this.#changed.get(node).size;
    if (now.size === this.#files.size && [...now].every(isStored)) return false;

    const transaction = await begin(["index", "blocks"], "readwrite");
    const [index, blocks] = [transaction.objectStore("index"), transaction.objectStore("blocks")];
    index.get(0).onsuccess = ({ target }) => {
      if ((target.result?.revision ?? 0) === this.#revision) transaction.commit();
      else transaction.abort();
    };
    try {
      for (const [name, { size }] of this.#files) {
        const left = blockCount(now.get(name)?.usedBytes ?? 0);
        if (left < blockCount(size)) blocks.delete(blocksOf(name, left));
      }
      for (const [name, node] of now) this.#putBlocks(blocks, name, node);
      const files = [...now].map(([name, { usedBytes: size, mtime }]) => ({ name, size, mtime }));
      index.put({ revision: this.#revision + 1, files }, 0);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await finished(transaction);

    this.#revision++;
    this.#files = new Map([...now].map(([name, node]) => [name, { node, size: node.usedBytes }]));
    for (const node of now.values()) this.#changed.set(node, new Set());
    return true;
  }

  // Apart from `commit`, so that a copy for which there is no room never stops play.
  async commitCopies() {
    const now = new Map(this.#list().filter(([name]) => name.includes("/")));
    const added = [...now].filter(([name]) => !this.#copies.has(name));
    const gone = [...this.#copies].filter((name) => !now.has(name));
    this.#copies = new Set(now.keys());
    if (!added.length && !gone.length) return;
    const transaction = await begin(["copies"], "readwrite");
    const copies = transaction.objectStore("copies");
    for (const name of gone) copies.delete(name);
    for (const [name, { contents, usedBytes, mtime }] of added)
      copies.put({ name, mtime, blob: new Blob([contents.subarray(0, usedBytes)]) }, name);
    await finished(transaction);
  }

  #putBlocks(blocks, name, node) {
    const size = node.usedBytes;
    const isNew = this.#files.get(name)?.node !== node;
    for (const number of isNew ? Array(blockCount(size)).keys() : this.#changed.get(node)) {
      const bytes = node.contents.slice(number * BLOCK, Math.min(size, (number + 1) * BLOCK));
      if (bytes.length) blocks.put({ name, number, bytes }, [name, number]);
    }
  }

  #note(node, one, other) {
    const changed = this.#changed.get(node);
    const [first, end] = [Math.min(one, other), Math.max(one, other)];
    for (let number = Math.floor(first / BLOCK); changed && number * BLOCK < end; number++)
      changed.add(number);
  }

  #create(name, size, mtime) {
    const path = `${this.#root}/${name}`;
    this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    return Object.assign(this.#fs.create(path), { usedBytes: size, mtime });
  }

  #list(folder = this.#fs.lookupPath(this.#root).node, prefix = "") {
    return Object.entries(folder.contents).flatMap(([name, node]) =>
      this.#fs.isDir(node.mode) ? this.#list(node, `${prefix}${name}/`) : [[prefix + name, node]],
    );
  }
}
