import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

const SLOW_PAYMENT_MS = 3000;

const PAGE = `<!doctype html>
<title>Shop</title>
<link rel="icon" href="data:,">
<h1>Shop</h1>
<button id="settings">Open settings</button> <button id="pay">Pay now</button>
<input id="note" placeholder="Note"> <p id="message"></p>
<script>
  const query = new URLSearchParams(location.search);
  const show = (text) => (message.textContent = text);
  let swallow = query.has('swallow');
  settings.onclick = () => (swallow ? (swallow = false) : show('Settings are open'));
  pay.onclick = async () => {
    await fetch('charge', { method: 'POST' });
    setTimeout(show, query.has('slow') ? ${SLOW_PAYMENT_MS} : 0, 'Paid');
  };
  note.oninput = () => show('You wrote ' + note.value);
  if (query.has('gate')) fetch('gate').then(() => document.body.append(Object.assign(document.createElement('p'), { textContent: 'Gate open' })));
</script>`;

/** One visitor's own copy of the shop. */
export class Customer {
  visits = 0;
  charges = 0;
  readonly url: string;
  private opened = false;
  private readonly waiting: ServerResponse[] = [];

  constructor(url: string) {
    this.url = url;
  }

  /** Lets a page with `?gate` show "Gate open". A flow that waits for that stands still until then. */
  openGate(): void {
    this.opened = true;
    for (const response of this.waiting.splice(0)) response.end();
  }

  answer(route: string, response: ServerResponse): void {
    if (route === 'gate' && !this.opened) return void this.waiting.push(response);
    if (route === 'charge') this.charges++;
    if (route === '') this.visits++;
    response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' }).end(route === '' ? PAGE : '');
  }
}

/** A web app that counts what runs do to it. `?swallow` loses the first tap on "Open settings"; `?slow` delays "Paid". */
export class Shop {
  private readonly customers: Customer[] = [];
  private readonly server: Server = createServer(({ url = '' }, response) => {
    const [, number, route = ''] = url.split(/[/?]/);
    const customer = this.customers[Number(number)];
    if (customer) customer.answer(route, response);
    else response.writeHead(404).end();
  });

  static async open(): Promise<Shop> {
    const shop = new Shop();
    await once(shop.server.listen(0, '127.0.0.1'), 'listening');
    return shop;
  }

  get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  customer(query = ''): Customer {
    const customer = new Customer(`${this.origin}/${this.customers.length}/?${query}`);
    this.customers.push(customer);
    return customer;
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}
