import { expect, it } from 'vitest';
import { extractRegistry } from '../src/index.ts';
import { appOf, widget } from './app.ts';

const page = (name: string, rest = ''): string =>
  widget(`${name}Screen`, [], `Scaffold(appBar: AppBar(title: const Text('${name}')), ${rest})`);
const PUSH = 'Navigator.push(context, MaterialPageRoute(builder: (_) => const CartScreen()))';
const tile = (callback: string): string => `ListTile(title: Text('Basket'), onTap: ${callback})`;
const APP = 'MaterialApp(home: const HomeScreen(), routes: {Routes.cart: (context) => const CartScreen()})';

async function screensOf(home: string, app = APP) {
  const source = [
    "class Routes { static const cart = '/cart'; }",
    widget('App', [], app),
    widget('SideMenu', [], `Drawer(child: ${tile(`() { Navigator.pop(context); ${PUSH}; }`)})`),
    page('Home', home),
    page('Cart'),
  ];
  return (await extractRegistry(appOf(source.join('\n')))).registry.screens;
}

const homeWith = (link: object): object[] => [
  { name: 'CartScreen', title: 'Cart', links: [] },
  { name: 'HomeScreen', title: 'Home', first: true, links: [{ label: 'Basket', opens: 'CartScreen', ...link }] },
];

it.each([
  [`body: ${tile(`() => ${PUSH}`)}`, {}],
  [`body: ${tile("() { Navigator.of(context).pushNamed('/cart'); }")}`, {}],
  ['drawer: const SideMenu()', { inDrawer: true }],
])('reads the link in %s', async (home, link) => {
  expect(await screensOf(home)).toEqual(homeWith(link));
});

it("reads go_router's paths", async () => {
  const route = (path: string, name: string): string =>
    `GoRoute(path: '${path}', builder: (_, state) => ${name}Screen())`;
  const app = `MaterialApp.router(routerConfig: GoRouter(routes: [${route('/', 'Home')}, ${route('/cart', 'Cart')}]))`;
  expect(await screensOf(`body: ${tile('() => context.go(Routes.cart)')}`, app)).toEqual(homeWith({}));
});

it.each([
  tile(`() { cart.add(item); ${PUSH}; }`),
  tile(`() { ${PUSH}; cart.clear(); }`),
  tile(`() => ${PUSH}.then((_) => pay())`),
  tile(`() { if (isPaid) ${PUSH}; }`),
  tile("() => Navigator.pushNamed(context, '/unknown')"),
  `Column(children: [if (isAdmin) ${tile(`() => ${PUSH}`)}])`,
])('has no link for %s', async (body) => {
  expect((await screensOf(`body: ${body}`))?.flatMap(({ links }) => links) ?? []).toEqual([]);
});
