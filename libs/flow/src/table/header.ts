import type { Shape } from './types.ts';
import { COMMANDS, ENV, EXPANDED, STRING } from './values.ts';

export const HEADER_SHAPE: Shape = {
  lax: true,
  atLeastOneOf: ['appId', 'url'],
  keys: {
    appId: EXPANDED,
    _appId: { ...EXPANDED, synonymOf: 'appId' },
    url: EXPANDED,
    name: EXPANDED,
    tags: { type: 'list', of: STRING },
    env: ENV,
    onFlowStart: COMMANDS,
    onFlowComplete: COMMANDS,
    properties: { type: 'map', of: EXPANDED, notNull: true },
    jsEngine: { type: 'any' },
    androidWebViewHierarchy: { type: 'any' },
  },
};
