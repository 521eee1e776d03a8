// What the browser remembers. Where it refuses to, things are remembered until the page closes.

function memory(storage) {
  const fallback = new Map();
  return {
    get(name) {
      try {
        return window[storage].getItem(`goniec.${name}`);
      } catch {
        return fallback.get(name) ?? null;
      }
    },
    set(name, value) {
      try {
        if (value === null) window[storage].removeItem(`goniec.${name}`);
        else window[storage].setItem(`goniec.${name}`, value);
      } catch {
        fallback.set(name, value);
      }
    },
  };
}

export const browser = memory("localStorage");
export const tab = memory("sessionStorage");
