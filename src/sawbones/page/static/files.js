// Files and pasted text on their way in, and downloads on their way out.

import { closeDialog, showPreview } from "./dialog.js";
import { request } from "./server.js";

let lastUpload;

export function readSheet(sheet) {
  return upload(lastUpload.path, lastUpload.body, { ...lastUpload.query, sheet });
}

export async function upload(path, body, query = {}) {
  lastUpload = { path, body, query };
  const response = await request(`${path}?${new URLSearchParams(query)}`, { method: "POST", body });
  if (path.startsWith("/page/")) showPreview(await response.text());
  else closeDialog();
}

export async function download({ download: path, as }) {
  const href = URL.createObjectURL(await (await request(`/api/files/${path}`)).blob());
  if (as) Object.assign(document.createElement("a"), { href, download: as }).click();
  else open(href);
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
