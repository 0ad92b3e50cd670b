export { chooseEngine, type Engine, rulesEngine } from './choose-engine.ts';
