import { checkFileSize, largestFile } from "../../import/limits.ts";
import { InputError } from "../../input-error.ts";

function checkedAddress(address: string, base: string): URL {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError("The link's data must have an http or https address, or a relative one.");
  }
  if (url.username || url.password) {
    throw new InputError("The address of the link's data must not hold a user name or password.");
  }
  return url;
}

function whyUnreachable(url: URL, page: URL): string {
  if (url.origin === page.origin) return "The server does not answer.";
  if (page.protocol === "https:" && url.protocol === "http:") {
    return "A secure page may not fetch from an http address. Try https.";
  }
  return "Its server cannot be reached, or does not let other sites read the file (CORS). Download the file and drop it here.";
}

function whyRefused(status: number): string {
  if (status === 404 || status === 410) return `There is no such file (status ${status}).`;
  if (status === 401 || status === 403) {
    return `The server wants a login (status ${status}). Download the file and drop it here.`;
  }
  return `The server answered with status ${status}.`;
}

function fileName({ pathname, host }: URL): string {
  // Unlike decodeURIComponent, this takes a stray percent sign as it is.
  const escaped = (pathname.split("/").at(-1) ?? "").replace(/[+&]/g, encodeURIComponent);
  return new URLSearchParams(`name=${escaped}`).get("name") || host;
}

/** Tells the server nothing of the student or the page, and stops at the limit on size. */
export async function download(
  address: string,
  page: string,
  onProgress: (fraction: number | undefined) => void,
  limit = largestFile,
): Promise<File> {
  const url = checkedAddress(address, page);
  const name = fileName(url);
  const failure = (cause: string) => new InputError(`${url} could not be fetched. ${cause}`);
  const stop = new AbortController();
  const request = { credentials: "omit", referrerPolicy: "no-referrer" } as const;
  const response = await fetch(url, { ...request, signal: stop.signal }).catch(() => {
    throw failure(whyUnreachable(url, new URL(page)));
  });

  try {
    if (!response.ok) throw failure(whyRefused(response.status));
    const declared = Number(response.headers.get("content-length"));
    checkFileSize(name, declared, limit);
    const reader = response.body?.getReader();
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      size += part.value.length;
      checkFileSize(name, size, limit);
      chunks.push(part.value);
      onProgress(size <= declared ? size / declared : undefined);
    }
    return new File(chunks, name);
  } catch (error) {
    stop.abort();
    throw error instanceof InputError ? error : failure("The connection broke off.");
  }
}
