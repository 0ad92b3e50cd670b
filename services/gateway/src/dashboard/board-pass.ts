import type { FastifyReply, FastifyRequest } from 'fastify';
import type { GatewayContext } from '../context.ts';

/** Under /api, which is as far as TestForge's cookie goes. */
export const BOARD_PATH = '/api/queues/board';
const COOKIE = 'maestrosmith_board';
const PASS_SECONDS = 3600;
const COOKIE_OPTIONS = { path: BOARD_PATH, httpOnly: true, sameSite: 'strict', secure: 'auto' } as const;

interface Pass {
  authorization: string;
  until: number;
}

/**
 * Bull Board's pages can send no header, so they get a cookie. It holds the caller's own credential, sealed, which is
 * checked anew with each request. It opens nothing else.
 */
export function givePass({ vault, now }: GatewayContext, reply: FastifyReply): void {
  const { headers, cookies } = reply.request;
  const pass: Pass = {
    authorization: headers.authorization ?? `Bearer ${cookies.access_token}`,
    until: now().getTime() + PASS_SECONDS * 1000,
  };
  reply.setCookie(COOKIE, vault.seal(JSON.stringify(pass), COOKIE), { ...COOKIE_OPTIONS, maxAge: PASS_SECONDS });
}

export function dropPass(reply: FastifyReply): void {
  reply.clearCookie(COOKIE, COOKIE_OPTIONS);
}

/** Puts the credential of a good pass where sign-in looks for one. */
export function showPass({ vault, now }: GatewayContext, request: FastifyRequest): void {
  let pass: Pass;
  try {
    pass = JSON.parse(vault.open(request.cookies[COOKIE] ?? '', COOKIE)) as Pass;
  } catch {
    return;
  }
  if (pass.until < now().getTime()) return;
  request.headers.authorization ??= pass.authorization;
}
