// Photos of the user's board. They are kept in this browser, and never sent anywhere.

import { Refusal } from "./api.js";

// Enough for Undo, and for another tab, to find the photo that their marks are on.
const KEPT = 5;

const decoded = new Map();

// { id, url, size }, once it has been chosen or recalled.
export const photoNamed = (id) => decoded.get(id);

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

const stored = () => inStore("readonly", (store) => store.getAll()).catch(() => []);

export async function decode(file, id = `${file.name} ${file.size}`) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
  } catch {
    URL.revokeObjectURL(image.src);
    throw new Refusal({ error: `${file.name}: this browser can't show it; use a JPEG or PNG photo` });
  }
  decoded.set(id, { id, url: image.src, size: [image.naturalWidth, image.naturalHeight] });
  return id;
}

// Says whether the photo will outlast a reload.
export async function keepPhoto(file, id) {
  const oldest = (await stored()).sort((a, b) => b.when - a.when).slice(KEPT - 1);
  const replace = (store) => {
    oldest.forEach((each) => store.delete(each.id));
    return store.put({ file, id, when: Date.now() }, id);
  };
  return inStore("readwrite", replace).then(() => true, () => false);
}

export async function recallPhoto(id) {
  const kept = !decoded.has(id) && (await stored()).find((each) => each.id === id);
  if (kept) await decode(kept.file, id);
}
