// Calls to the server. Addresses are relative, so they carry the token if the page's own does.

const GONE = 410;

async function call(address, options) {
  const response = await fetch(`api/${address}`, options).catch(() => {
    throw new Error("the server does not answer: is mazegraph serve still running?");
  });
  if (response.ok) return response;
  throw Object.assign(new Error((await response.json()).error), { status: response.status });
}

export const start = async () => (await call("start")).json();

export const exampleAddress = (name) => `api/examples/${name}`;

export const example = async (name) => new File([await (await call(`examples/${name}`)).blob()], name);

export const backdropAddress = (picture) => `api/pictures/${picture.key}`;

/** Send a file. If it is a map's YAML, `image` is the picture that goes with it. */
export async function upload({ file, image }) {
  const about = new URLSearchParams({ name: file.name, ...(image && { yaml: file.size, image: image.name }) });
  const body = image ? new Blob([file, image]) : file;
  return (await call(`pictures?${about}`, { method: "POST", body })).json();
}

/** Ask about a picture. If the server has dropped it to make room, send the file again first. */
async function ask(picture, action, { edits, view }) {
  const body = JSON.stringify(edits);
  const post = () => call(`pictures/${picture.key}/${action}?view=${view}`, { method: "POST", body });
  try {
    return await post();
  } catch (error) {
    if (error.status !== GONE || !picture.file) throw error;
    picture.key = (await upload(picture)).key;
    return post();
  }
}

export const solve = async (picture, question) => (await ask(picture, "solve", question)).json();

export const download = async (picture, kind, question) => (await ask(picture, `download/${kind}`, question)).blob();
