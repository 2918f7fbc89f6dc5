"""Reads and writes the files that the site keeps in a browser, as another tab would."""

from base64 import b64decode, b64encode

from sawbones import Campaign

# It must be a page of the site's origin, and need not be running Sawbones.
QUIET_PAGE = "LICENSES.txt"

_READ = """async () => {
  const { revision, files, blocks } = await (await import("./static/folder.js")).readStored();
  const encoded = {};
  for (const { name, size } of files) {
    const blob = new Blob(blocks.filter((b) => b.name === name).map((b) => b.bytes));
    if (blob.size !== size) throw new Error(`${name} has ${blob.size} of ${size} bytes.`);
    const reader = new FileReader();
    await new Promise((resolve) => ((reader.onload = resolve), reader.readAsDataURL(blob)));
    encoded[name] = reader.result.split(",")[1];
  }
  return [revision, encoded];
}"""

_WRITE = """async ([expected, encoded]) => {
  const { revision, files } = await (await import("./static/folder.js")).readStored();
  if (revision !== expected) throw new Error("The page stored something meanwhile.");
  const opening = indexedDB.open("sawbones");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction(["index", "blocks"], "readwrite");
  const listed = files.filter(({ name }) => !(name in encoded));
  for (const [name, text] of Object.entries(encoded)) {
    const whole = Uint8Array.fromBase64(text);
    for (let number = 0; number * 16384 < whole.length; number++) {
      const bytes = whole.slice(number * 16384, (number + 1) * 16384);
      transaction.objectStore("blocks").put({ name, number, bytes }, [name, number]);
    }
    listed.push({ name, size: whole.length, mtime: Date.now() });
  }
  transaction.objectStore("index").put({ revision: revision + 1, files: listed }, 0);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  opening.result.close();
  new BroadcastChannel("sawbones").postMessage("stored");
}"""


def read(page):
    """The revision, and each file's bytes by its name."""
    revision, files = page.evaluate(_READ)
    return revision, {name: b64decode(text) for name, text in files.items()}


def write(page, files, revision=0):
    page.evaluate(_WRITE, [revision, {name: b64encode(d).decode() for name, d in files.items()}])


def put_campaign(page, url, file):
    """Makes it the campaign that the site opens, in a browser that has none yet."""
    page.goto(url + QUIET_PAGE)
    write(page, {file.name: file.read_bytes(), "default.txt": file.name.encode()})


def campaign(page, file):
    """Opens the stored campaign of that file's name, by writing it over the file."""
    file.write_bytes(read(page)[1][file.name])
    return Campaign.open(file)
