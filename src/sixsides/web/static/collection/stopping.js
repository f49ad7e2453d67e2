/** Waiting for work that can be stopped. */

/**
 * A request that has been abandoned never ends, so this ends for it.
 * @param {AbortSignal} signal
 * @param {Promise<unknown>} work
 */
export function unlessStopped(signal, work) {
  return Promise.race([work, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
}
