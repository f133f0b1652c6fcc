// Calls to the server. Addresses are relative, so they carry the token if the page's own does.

const GONE = 410;

async function call(address, options) {
  const response = await fetch(`api/${address}`, options).catch(() => {
    throw new Error("the server does not answer: is mazegraph serve still running?");
  });
  if (response.ok) return response;
  const { error, ...more } = await response.json();
  throw Object.assign(new Error(error), more, { status: response.status });
}

export const start = async () => (await call("start")).json();

export const exampleAddress = (name) => `api/examples/${name}`;

export const example = async (name) => new File([await (await call(`examples/${name}`)).blob()], name);

export const backdropAddress = (picture) => `api/pictures/${picture.key}`;

const post = (address, body) => call(address, { method: "POST", body });

const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value));

/**
 * Open a picture. Its source is a `file`, with the `image` that goes with a map's YAML and the digit of a text's
 * `walls`; without a file it is the one that the server was started with. Either may have a `page`.
 */
export async function open(source) {
  const { file, image, page, walls } = source;
  if (!file) {
    const { given } = await start();
    if (!given) throw new Error("the server no longer holds it");
    return page && page !== given.page ? turn({ ...given, source }, page) : { ...given, source };
  }
  const about = query({ name: file.name, page, walls, yaml: image && file.size, image: image?.name });
  const described = await (await post(`pictures?${about}`, image ? new Blob([file, image]) : file)).json();
  return { ...described, source };
}

/** Ask about a picture. If the server has dropped it, or has been restarted, open it again first. */
async function ask(picture, action, body) {
  const once = () => post(`pictures/${picture.key}/${action}`, JSON.stringify(body));
  try {
    return await once();
  } catch (error) {
    if (error.status !== GONE) throw error;
    const again = await open(picture.source);
    if (again.digest !== picture.digest) throw error;
    picture.key = again.key;
    return once();
  }
}

export async function turn(picture, page) {
  return { ...(await (await ask(picture, `pages/${page}`)).json()), source: { ...picture.source, page } };
}

export const solve = async (picture, { edits, ...rest }) => (await ask(picture, `solve?${query(rest)}`, edits)).json();

export const judge = async (picture, { edits }, path) => (await ask(picture, "judge", { edits, path })).json();

export const download = async (picture, kind, { edits, ...rest }) =>
  (await ask(picture, `download/${kind}?${query(rest)}`, edits)).blob();

export const readEdits = async (file) => (await post("edits", file)).json();
