import { createHash, timingSafeEqual } from 'node:crypto';
import { createRemoteJWKSet, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { flag, type Scheme, setting, settings } from './settings.js';

/** The parts of a request that may hold a credential. */
export interface Caller {
  header(name: string): string | undefined;
  query(name: string): string | undefined;
}

/** `subject` is undefined if no credential was needed. */
type Admitted = { admitted: true; subject: string | undefined };
type Verdict = Admitted | { admitted: false; challenges: string[] };

export type Gate = (request: Caller) => Promise<Verdict>;

export const REFUSAL = { error: 'missing or invalid credentials' };

/** One credential. `check` gives the caller's subject (empty for a shared secret) if it passes. */
interface Credential {
  usable: boolean;
  variables: string;
  challenge?: string;
  check(request: Caller): Promise<string | undefined>;
}

function matches(given: string | undefined, secret: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return secret !== '' && given !== undefined && timingSafeEqual(digest(given), digest(secret));
}

function authorization(request: Caller, scheme: string): string | undefined {
  const [, name, value] = /^(\S+) +(.+)$/.exec(request.header('authorization') ?? '') ?? [];
  return name?.toLowerCase() === scheme ? value : undefined;
}

export function discoveryUrl(issuer: string): string {
  return `${issuer.replace(/\/+$/, '')}/.well-known/openid-configuration`;
}

type Verify = (token: string) => Promise<string | undefined>;

function oidcVerifier(): Verify | undefined {
  const issuer = setting('A2A_AUTH_ISSUER_URL');
  if (!issuer) return undefined;
  const audience = setting('A2A_AUTH_CLIENT_ID');
  if (!audience) throw new Error('A2A_AUTH_ISSUER_URL is set, so set A2A_AUTH_CLIENT_ID too');
  let keys: JWTVerifyGetKey | undefined;
  const discover = async () => {
    const response = await fetch(discoveryUrl(issuer), { signal: AbortSignal.timeout(10_000) });
    const { jwks_uri } = (await response.json()) as { jwks_uri: string };
    return createRemoteJWKSet(new URL(jwks_uri));
  };
  const bare = issuer.replace(/\/+$/, '');
  const options = { issuer: [bare, `${bare}/`], audience, requiredClaims: ['exp'] };
  return async (token) => {
    try {
      const getKey: JWTVerifyGetKey = async (header, input) => {
        keys ??= await discover();
        return keys(header, input);
      };
      return (await jwtVerify(token, getKey, options)).payload.sub ?? '';
    } catch {
      return undefined;
    }
  };
}

function bearer(verify: Verify | undefined, variables: string[]): Credential {
  const secrets = variables.map(setting).filter((secret) => secret !== '');
  return {
    usable: verify !== undefined || secrets.length > 0,
    variables: `${variables.join(' or ')} (or A2A_AUTH_ISSUER_URL with A2A_AUTH_CLIENT_ID)`,
    challenge: 'Bearer',
    async check(request) {
      const token = authorization(request, 'bearer');
      if (token === undefined) return undefined;
      return secrets.some((secret) => matches(token, secret)) ? '' : verify?.(token);
    },
  };
}

function presented(request: Caller, scheme: Scheme): string | undefined {
  if (scheme.type === 'basic') {
    const encoded = authorization(request, 'basic');
    return encoded && Buffer.from(encoded, 'base64').toString();
  }
  const name = scheme.name ?? '';
  if (scheme.in === 'query') return request.query(name);
  if (scheme.in === 'cookie') {
    const cookies = (request.header('cookie') ?? '').split(/;\s*/);
    return cookies.find((cookie) => cookie.startsWith(`${name}=`))?.slice(name.length + 1);
  }
  return name ? request.header(name) : undefined;
}

function declared(name: string, verify: Verify | undefined): Credential {
  const scheme = settings.security.schemes[name];
  if (!scheme) {
    return {
      usable: false,
      variables: `a supported scheme in place of ${name}`,
      check: async () => undefined,
    };
  }
  if (scheme.type === 'bearer') return bearer(verify, [scheme.variable, 'A2A_AUTH_TOKEN']);
  const secret = setting(scheme.variable);
  return {
    usable: secret !== '',
    variables: scheme.variable,
    ...(scheme.type === 'basic' ? { challenge: 'Basic realm="agent"' } : {}),
    check: async (request) => (matches(presented(request, scheme), secret) ? '' : undefined),
  };
}

/** Admits a request that has every credential of any one alternative. */
export function createGate(): Gate {
  const enabled = flag('A2A_AUTH_ENABLED');
  const { requirements } = settings.security;
  // An empty requirement declares that anonymous callers are welcome.
  if (!enabled && (requirements.length === 0 || requirements.some((names) => names.length === 0))) {
    return async () => ({ admitted: true, subject: undefined });
  }
  const verify = oidcVerifier();
  const all = requirements
    .filter((names) => names.length > 0)
    .map((names) => names.map((name) => declared(name, verify)));
  if (enabled) all.push([bearer(verify, ['A2A_AUTH_TOKEN'])]);
  const alternatives = all.filter((credentials) => credentials.every((each) => each.usable));
  if (alternatives.length === 0) {
    const ways = all.map((credentials) => credentials.map((each) => each.variables).join(' and '));
    throw new Error(`callers must authenticate, but none could: set ${ways.join('; or ')}`);
  }
  const challenges = [...new Set(alternatives.flat().flatMap((each) => each.challenge ?? []))];
  return async (request) => {
    for (const credentials of alternatives) {
      const results = await Promise.all(credentials.map((each) => each.check(request)));
      if (!results.includes(undefined)) {
        return { admitted: true, subject: results.find(Boolean) ?? '' };
      }
    }
    return { admitted: false, challenges };
  };
}
