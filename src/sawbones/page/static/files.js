// Files and pasted text on their way in, and downloads and copied text on their way out.

import { perform } from "./actions.js";
import { closeDialog, showPreview } from "./dialog.js";
import { Refusal, request } from "./line.js";
import { tell } from "./notices.js";

const MOST_BYTES = 200_000_000;
let lastUpload;

export async function upload(to, blob, query = {}) {
  if (blob.size > MOST_BYTES) throw new Refusal("That file is over 200 MB. Is it the right one?");
  const bytes = new Uint8Array(await blob.arrayBuffer());
  if (to !== "restore") return preview({ to, bytes, query });
  if (await perform(to, query, { label: `Restore ${query.filename}`, upload: bytes })) closeDialog();
}

// The same file again, read in another way.
export const reread = (changes) =>
  preview({ ...lastUpload, query: { ...lastUpload.query, ...Object.fromEntries(new URLSearchParams(changes)) } });

async function preview({ to, bytes, query }) {
  const path = `${to}${to.includes("?") ? "&" : "?"}${new URLSearchParams(query)}`;
  const { html } = await request({ type: "preview", preview: path }, { upload: bytes });
  lastUpload = { to, bytes, query };
  showPreview(html);
}

export async function download({ download: path, as }) {
  // WebKit opens a window only during the click itself.
  const tab = as ? null : open("");
  if (!as && !tab) throw new Refusal("This browser blocked the new tab. Allow pop-ups for this page, and try again.");
  try {
    const { file } = await request({ type: "fetch", file: path });
    const text = atob(file.content);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    const href = URL.createObjectURL(new Blob([bytes], { type: file.media_type }));
    if (tab) tab.location = href;
    else Object.assign(document.createElement("a"), { href, download: as }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    tab?.close();
    throw error;
  }
}

// The clipboard's own interface needs HTTPS, which a laptop at the table does not have.
export function copy(button) {
  const { copy: source } = button.dataset;
  const value = document.getElementById(source)?.value ?? source;
  const field = Object.assign(document.createElement("textarea"), { value, readOnly: true });
  field.style.cssText = "position:fixed;top:0;opacity:0";
  button.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  button.focus({ preventScroll: true });
  if (!isCopied) throw new Refusal("This browser would not copy it. Select the text, and copy it yourself.");
  tell(["Copied."]);
}
