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

/** The picture that the server was started with. Its files are fetched, so that it can be kept like any other. */
export async function withFiles(given) {
  const fetched = given.files.map(async (name, i) => new File([await (await call(`given/${i}`)).blob()], name));
  const [file, image] = await Promise.all(fetched).catch(() => []);
  return { ...given, source: { file, image, page: given.page, walls: given.walls } };
}

/**
 * Open a picture. Its source is a `file`, with the `image` that goes with a map's YAML, the digit of a text's `walls`
 * and a `page`. Without a file it is the one that the server was started with, if that still has this `digest`.
 */
export async function open(source, digest) {
  const { file, image, page, walls } = source;
  if (!file) {
    const { given } = await start();
    const picture = given && page && page !== given.page ? await turn({ ...given, source }, page) : given;
    if (!picture || ![picture.digest, picture.formerly].includes(digest)) throw new Error("the server no longer holds it");
    return { ...picture, source };
  }
  const about = query({ name: file.name, page, walls, yaml: image && file.size, image: image?.name });
  const described = await (await post(`pictures?${about}`, image ? new Blob([file, image]) : file)).json();
  return { ...described, source };
}

/** Open a picture again that the server has dropped, or has lost in a restart. */
export async function revive(picture) {
  const again = await open(picture.source, picture.digest);
  if (again.digest !== picture.digest) throw new Error("the server no longer holds this picture: open it again");
  picture.key = again.key;
}

async function ask(picture, action, body) {
  const once = () => post(`pictures/${picture.key}/${action}`, JSON.stringify(body));
  try {
    return await once();
  } catch (error) {
    if (error.status !== GONE) throw error;
    await revive(picture);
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
