/**
 * Wraps a reload so that it never overlaps itself, and an old answer never replaces a newer one.
 * Calls made while it runs share one further run.
 */
export function serially(reload) {
  let running = Promise.resolve();
  let waiting = null;
  return () => {
    const run = () => {
      waiting = null;
      return reload();
    };
    running = waiting ??= running.then(run, run);
    return running;
  };
}
