/**
 * Runs in the page, so it uses nothing from outside itself. Flutter's service worker only caches the build, and the
 * loader waits up to 4 s for it to fill that cache. Every loader goes on at once when told that it is active already.
 */
export function skipFlutterWorker(): void {
  if (!('serviceWorker' in navigator)) return;
  const { register } = ServiceWorkerContainer.prototype;
  ServiceWorkerContainer.prototype.register = async function (script, options) {
    const url = new URL(String(script), document.baseURI);
    if (!url.pathname.endsWith('/flutter_service_worker.js')) return register.call(this, script, options);
    const active = Object.assign(new EventTarget(), { scriptURL: url.href, state: 'activated', postMessage() {} });
    const registration: object = Object.assign(new EventTarget(), {
      active,
      installing: null,
      waiting: null,
      scope: new URL('.', url).href,
      update: async () => registration,
      unregister: async () => true,
    });
    return registration as ServiceWorkerRegistration;
  };
}
