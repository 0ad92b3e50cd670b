// The controls whose code does nothing but open a screen. Whatever is in doubt is left out.
import type { ScreenLink, SourceScreen } from '@maestrosmith/registry';
import { type Declaration, textOf, type TypeDeclaration } from '../source/declarations.ts';
import type { Program } from '../source/program.ts';
import {
  argumentNamed,
  type Branch,
  type Call,
  constructedName,
  contains,
  type Expression,
  hostsOf,
  lastName,
  type Place,
} from '../syntax/ast.ts';
import type { Tracer } from '../trace/tracer.ts';
import { printed } from '../trace/values.ts';
import { Viewer } from './appearance.ts';
import { declaredBy } from './sinks.ts';

const STEPS_PER_QUESTION = 1000;
const MAX_TEXT_CHARS = 80;

const TAPS = /^on(?:Tap|Pressed)$/;
const OPENS = /^(?:push(?:Replacement)?(?:Named)?|popAndPushNamed|go)$/;
const NAVIGATOR = /^(?:Navigator|GoRouter|context)\b/;
/** Spares the parsing of most declarations. */
const MAY_HAVE_LINK =
  /on(?:Tap|Pressed):\s*\(\)\s*(?:async\s*)?(?:=>|\{)\s*(?:await\s+)?(?:Navigator|GoRouter|context)\./;
/** A callback without the call that opens the screen. Closing the side menu first changes nothing. */
const EMPTY_CALLBACK =
  /^\(\)(?:async)?(?:=>(?:await)?|\{(?:Navigator\.(?:pop\(context\)|of\(context\)\.pop\(\));)?(?:await)?;\})$/;

interface Link extends ScreenLink {
  /** The widget whose code has it. */
  owner: TypeDeclaration;
}

/** Each `return` is an arm too, whose fork is its function. */
function isConditional(branch: Branch | undefined): boolean {
  return branch !== undefined && (!Object.hasOwn(Object(branch.fork), 'parameters') || isConditional(branch.outer));
}

class LinkFinder {
  private readonly tracer: Tracer;
  private readonly program: Program;
  private readonly viewer: Viewer;
  /** By path. Undefined for one that two routes claim. */
  private readonly routes = new Map<string, TypeDeclaration | undefined>();
  private readonly screens = new Map<string, TypeDeclaration>();

  constructor(tracer: Tracer) {
    this.tracer = tracer;
    this.program = tracer.program;
    this.viewer = new Viewer(tracer);
  }

  private callsIn(declarations: Declaration[], pattern: RegExp): Call[] {
    return [...new Set(declarations)]
      .filter((declaration) => pattern.test(textOf(declaration)))
      .flatMap((declaration) => this.program.parse(declaration).calls);
  }

  private stringOf(expression: Expression | undefined): string | undefined {
    const { tracer } = this;
    if (!expression) return undefined;
    const { answer } = tracer.within(STEPS_PER_QUESTION, () => tracer.evaluate(expression, undefined, undefined));
    const [only, other] = answer;
    return only?.value.kind === 'string' && !other ? printed(only.value) : undefined;
  }

  private labelOf(call: Call): string | undefined {
    const { label, spoken } = this.tracer.within(STEPS_PER_QUESTION, () => this.viewer.view(call, undefined)).answer;
    const text = label ?? spoken;
    return text && text.length <= MAX_TEXT_CHARS ? text : undefined;
  }

  /** The one widget of the app's own that a piece of code makes. */
  private screenIn(place: Place | undefined, calls: Call[]): TypeDeclaration | undefined {
    const made = calls.flatMap((call) => (place && contains(place, call) && declaredBy(this.program, call)) || []);
    const [screen, other] = new Set(made.filter((type) => this.program.isWidget(type)));
    return other ? undefined : screen;
  }

  private addRoute(path: Expression | undefined, builder: Place | undefined, calls: Call[]): void {
    const key = this.stringOf(path);
    if (key?.startsWith('/')) this.routes.set(key, this.routes.has(key) ? undefined : this.screenIn(builder, calls));
  }

  /** Reads the tables of routes, and gives the screen that the app starts with. */
  private readRoutes(): TypeDeclaration | undefined {
    const declarations = ['MaterialApp', 'CupertinoApp', 'GoRoute', 'GoRouter'].flatMap((word) =>
      this.program.mentioning(word),
    );
    const calls = this.callsIn(declarations, /(?:App|GoRouter?)\(/);
    const valueOf = (call: Call, name: string): Expression | undefined => argumentNamed(call, name)?.value;
    for (const call of calls) {
      const table = valueOf(call, 'routes');
      if (constructedName(call) === 'GoRoute')
        this.addRoute(valueOf(call, 'path'), valueOf(call, 'builder') ?? valueOf(call, 'pageBuilder'), calls);
      for (const { value } of table?.kind === 'list' && table.isMap ? table.items : [])
        if (value.kind === 'record') this.addRoute(value.args[0]?.value, value.args[1]?.value, calls);
    }
    const starts = calls.filter((call) =>
      ['home', 'routes'].some((name) => /App$|^GoRouter$/.test(constructedName(call) ?? '') && valueOf(call, name)),
    );
    const [start, other] = starts;
    if (!start || other || valueOf(start, 'redirect')) return undefined;
    const [home, path] = [valueOf(start, 'home'), valueOf(start, 'initialRoute') ?? valueOf(start, 'initialLocation')];
    if (home && !path) return home.kind === 'call' ? declaredBy(this.program, home) : undefined;
    return this.routes.get((path ? this.stringOf(path) : '/') ?? '');
  }

  private linkOf(call: Call, calls: Call[]): Link[] {
    const { host, callee, args, owner } = call;
    const isNavigation = OPENS.test(lastName(callee) ?? '') && NAVIGATOR.test(textOf(callee));
    const callback = host && TAPS.test(host.under ?? '') ? argumentNamed(host.call, host.under ?? '') : undefined;
    if (!isNavigation || !host || !callback || !owner) return [];
    const rest = textOf(callback.value)
      .replace(textOf(call), '')
      .replace(/\/\/.*|\s/g, '');
    const around = [...hostsOf(call)];
    // A control in one arm of a condition, in a list's builder or in a dialog may not be there.
    const mayBeAbsent = around.slice(1).some(({ under }) => /^on[A-Z]|temBuilder$/.test(under ?? ''));
    if (!EMPTY_CALLBACK.test(rest) || mayBeAbsent || isConditional(host.call.branch)) return [];
    const path = args.map(({ value }) => (value.kind === 'call' ? undefined : this.stringOf(value))).find(Boolean);
    const screen = path === undefined ? this.screenIn(call, calls) : this.routes.get(path);
    const label = screen && this.labelOf(host.call);
    if (!screen || !label) return [];
    this.screens.set(screen.name, screen);
    const inDrawer = around.some((each) => constructedName(each.call) === 'Drawer') || undefined;
    return [{ label, opens: screen.name, inDrawer, owner: this.program.typeNamed(owner.stateOf, owner.file) ?? owner }];
  }

  private describe(screen: TypeDeclaration, links: Link[]): SourceScreen {
    const parts = [screen, ...this.program.builtOn(screen).filter(({ stateOf }) => stateOf === screen.name)];
    const calls = this.callsIn(
      parts.flatMap((part) => part.members()),
      /AppBar\(|drawer:/,
    );
    const [bar, otherBar] = calls.filter((call) => constructedName(call) === 'AppBar');
    const heading = bar && !otherBar ? argumentNamed(bar, 'title')?.value : undefined;
    const isText = heading?.kind === 'call' && constructedName(heading) === 'Text';
    const title = isText ? this.stringOf(heading.args[0]?.value)?.trim() : undefined;
    const drawer = calls.map((call) => argumentNamed(call, 'drawer')?.value).find(Boolean);
    // Flutter puts the menu's button into a bar that has no other at its start.
    const hasMenuButton =
      drawer && bar && !['leading', 'automaticallyImplyLeading'].some((key) => argumentNamed(bar, key));
    const menuOwner = drawer?.kind === 'call' ? (declaredBy(this.program, drawer) ?? screen) : undefined;
    const own = links.filter(({ owner, inDrawer }) =>
      inDrawer ? hasMenuButton && owner === menuOwner : owner === screen,
    );
    return {
      name: screen.name,
      ...(title && title.length <= MAX_TEXT_CHARS && { title }),
      links: own.map(({ label, opens, inDrawer }) => ({ label, opens, ...(inDrawer && { inDrawer }) })),
    };
  }

  list(): SourceScreen[] {
    const declarations = ['onTap', 'onPressed'].flatMap((word) => this.program.mentioning(word));
    const units = [...new Set(declarations)].map((declaration) => this.callsIn([declaration], MAY_HAVE_LINK));
    if (units.every(({ length }) => length === 0)) return [];
    const first = this.readRoutes();
    const links = units.flatMap((calls) => calls.flatMap((call) => this.linkOf(call, calls)));
    if (links.length === 0) return [];
    const sources = links.flatMap(({ owner, inDrawer }) => (inDrawer ? [] : owner));
    for (const screen of [...sources, ...(first ? [first] : [])]) this.screens.set(screen.name, screen);
    return [...this.screens]
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .map(([, screen]) => ({ ...this.describe(screen, links), ...(screen === first && { first: true }) }));
  }
}

/** The screens that such controls lead from and to, in the order of their names. */
export function listScreens(tracer: Tracer): SourceScreen[] {
  return new LinkFinder(tracer).list();
}
