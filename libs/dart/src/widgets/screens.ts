import { type Declaration, textOf, type TypeDeclaration } from '../source/declarations.ts';
import type { Program } from '../source/program.ts';
import type { Place } from '../syntax/ast.ts';
import { isScreenName } from './names.ts';

const FARTHEST = 4;

/** Tells which screen a piece of code is shown on, from who mentions whom. Nothing is parsed for it. */
export class Screens {
  private readonly program: Program;
  private readonly known = new Map<TypeDeclaration | Declaration, string | undefined>();
  private readonly users = new Map<string, Map<unknown, Declaration[]>>();

  constructor(program: Program) {
    this.program = program;
  }

  /** The one screen that uses it. For a part that several share, the part's own name. */
  of({ owner, file, start }: Place): string | undefined {
    const home = owner ? this.widgetOf(owner) : file.topLevel.find(({ end }) => start < end);
    return home && (this.screenOf(home, 0) ?? (owner ? this.widgetOf(owner).name : undefined))?.replace(/^_/, '');
  }

  private widgetOf(type: TypeDeclaration): TypeDeclaration {
    return this.program.typeNamed(type.stateOf, type.file) ?? type;
  }

  private isScreen(type: TypeDeclaration): boolean {
    const parts = [type, ...this.program.builtOn(type).filter(({ stateOf }) => stateOf === type.name)];
    return (
      isScreenName(type.name) ||
      /(?:Dialog|Sheet|Modal)$/.test(type.name) ||
      parts.some((part) => /Scaffold\(/.test(textOf(part)))
    );
  }

  private usersOf(home: TypeDeclaration | Declaration): Declaration[] {
    const { program } = this;
    const [name = '', isType] = 'name' in home ? [home.name, true] : [home.names[0], false];
    if (name === '' || name.startsWith('_')) return name === '' ? [] : program.mentioning(name, home.file);
    let byMeaning = this.users.get(name);
    if (!byMeaning) {
      this.users.set(name, (byMeaning = new Map()));
      for (const user of program.mentioning(name)) {
        const meant = isType ? program.typeNamed(name, user.file) : program.globalDeclaration(name, user.file);
        byMeaning.set(meant, [...(byMeaning.get(meant) ?? []).slice(0, 20), user]);
      }
    }
    return byMeaning.get(home) ?? [];
  }

  private screenOf(home: TypeDeclaration | Declaration, distance: number): string | undefined {
    if (this.known.has(home) || distance > FARTHEST) return this.known.get(home);
    if ('name' in home && this.isScreen(home)) return home.name;
    this.known.set(home, undefined);
    const users = new Set(this.usersOf(home).map((user) => (user.owner ? this.widgetOf(user.owner) : user)));
    users.delete(home);
    const screens = new Set([...users].map((user) => this.screenOf(user, distance + 1)));
    const screen = screens.size === 1 ? [...screens][0] : undefined;
    this.known.set(home, screen);
    return screen;
  }
}
