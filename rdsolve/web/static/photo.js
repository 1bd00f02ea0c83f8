// The photo of the user's board. It is kept in this browser, and never sent anywhere.

import { Refusal } from "./api.js";

export let photo = null;

function inStore(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("rdsolve");
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("photos", mode);
      const request = work(transaction.objectStore("photos"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

async function show(blob, id) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  try {
    await image.decode();
  } catch {
    URL.revokeObjectURL(image.src);
    throw new Refusal({ error: `${blob.name}: this browser can't show it; use a JPEG or PNG photo` });
  }
  if (photo) URL.revokeObjectURL(photo.url);
  photo = { id, url: image.src, size: [image.naturalWidth, image.naturalHeight] };
}

// Says whether the photo will outlast a reload.
export async function keepPhoto(file) {
  await show(file, `${file.name} ${file.size}`);
  return inStore("readwrite", (store) => store.put({ file, id: photo.id }, "board")).then(() => true, () => false);
}

export async function recallPhoto() {
  const kept = await inStore("readonly", (store) => store.get("board")).catch(() => null);
  if (kept) await show(kept.file, kept.id);
}
