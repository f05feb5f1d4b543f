// The variables that reach a sandbox. It is a list of what is let in, because a secret can have any name.
import { delimiter, isAbsolute } from 'node:path';
import { isInside, realPath } from './places.ts';

const ORDINARY = [
  /^(LANG|LANGUAGE|LC_\w+|TZ|TERM|USER|LOGNAME|SHELL|EDITOR|VISUAL|NO_COLOR|FORCE_COLOR|CI)$/,
  /^(CC|CXX|AR|\w*FLAGS|CPATH|\w*LIBRARY_PATH|PKG_CONFIG_PATH|CMAKE_\w+|SDKROOT|MACOSX_\w+|(OMP|OPENBLAS|NIX)_\w+)$/,
  /^(NODE_(ENV|OPTIONS|PATH)|PYTHON\w+|RUST\w+|GO(ROOT|PROXY|PRIVATE|TOOLCHAIN|SUMDB)|CGO_\w+|CONDA_PREFIX|JAVA_\w+|GEM_PATH)$/,
  /^\w+_(HOME|ROOT|DIR|VERSION|REGISTRY|INDEX_URL)$/i,
];
// These would point a tool back at the user's own folders, instead of the lane's home.
const USERS_FOLDERS =
  /^(XDG_\w+|(CARGO|GRADLE_USER|COMPOSER|CODEX\w*)_HOME|\w*(CACHE|CONFIG|TARGET|STORE)_DIR|(ESPALIER|GIT)_\w+)$/i;
// Nothing reaches the network without these, so a proxy's address goes in even if it holds a password.
const PROXY = /^(https?|all|no)_proxy$/i;
const CERTIFICATES = /^(SSL_CERT_(FILE|DIR)|\w+_CA_BUNDLE|NODE_EXTRA_CA_CERTS|\w+_CAINFO|PIP_CERT|NIX_SSL_CERT_FILE)$/;

const SECRET_NAME = /TOKEN|SECRET|PASS(WORD|WD|PHRASE)|CREDENTIAL|AUTH|(^|_)(API)?KEY(_|$)/i;
const PASSWORD_IN_URL = /:\/\/[^/\s]*@/;

export const REGISTRY_VARIABLES: RegExp =
  /^(NPM_(AUTH_)?TOKEN|NODE_AUTH_TOKEN|npm_config_.*(registry|auth).*|YARN_NPM_\w+|(PIP|UV)_\w*INDEX\w*|POETRY_HTTP_BASIC_\w+|CARGO_REGISTR\w+|BUNDLE_\w+__\w+|GOPROXY|COMPOSER_AUTH)$/i;

export function looksSecret(name: string, value: string): boolean {
  return SECRET_NAME.test(name) || PASSWORD_IN_URL.test(value);
}

export function admitVariables(
  variables: Record<string, string>,
  checkout: string,
  isGranted: (name: string) => boolean,
): Record<string, string> {
  const isOrdinary = (name: string, value: string): boolean =>
    ORDINARY.some((pattern) => pattern.test(name)) &&
    !USERS_FOLDERS.test(name) &&
    !looksSecret(name, value) &&
    !isInside(checkout, value);
  const admitted = Object.entries(variables).filter(
    ([name, value]) => isGranted(name) || PROXY.test(name) || CERTIFICATES.test(name) || isOrdinary(name, value),
  );
  return { ...Object.fromEntries(admitted), PATH: searchPath(variables.PATH ?? '', checkout).join(delimiter) };
}

/** Real paths, since a link on the way may be hidden. The checkout's own tools would run the wrong code in a lane. */
export function searchPath(path: string, checkout: string): string[] {
  const folders = path.split(delimiter).flatMap((folder) => (isAbsolute(folder) ? (realPath(folder) ?? []) : []));
  return [...new Set(folders)].filter((folder) => !isInside(checkout, folder));
}

export function certificateFiles(variables: Record<string, string>): string[] {
  return Object.entries(variables).flatMap(([name, value]) => (CERTIFICATES.test(name) ? [value] : []));
}
