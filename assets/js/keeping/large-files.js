// A large file's pictures wait here while Python reads the rest, because Python's memory never shrinks again.
import { MAP_SIDE_PX, decoded, scaled } from "./pictures.js";

export const LARGEST_FILE = 20_000_000;
export const LARGEST_WITH_PICTURES = 400_000_000;
const [HEAVY_MAP, LARGEST_MAP] = [8_000_000, 50_000_000];

const PICTURE = /"(data:image\/(?:jpeg|png|webp);base64,[A-Za-z0-9+/]+=*)"/g;
/** The pictures of the latest large file, by the short address that stands in for each. */
let waiting = new Map();

/** A Universal VTT file with its picture scaled down to what a map keeps. */
async function withSmallerPicture(file) {
  const text = await file.text();
  const key = /"image"\s*:\s*"(?:data:[^,"]*,)?/.exec(text);
  const start = key ? key.index + key[0].length : 0;
  const end = text.indexOf('"', start);
  // Python says what is wrong with one that holds no picture.
  const picture = key && (await decoded(`data:image/png;base64,${text.slice(start, end).replaceAll("\\/", "/")}`).catch(() => null));
  return picture ? new Blob([text.slice(0, start), scaled(picture, MAP_SIDE_PX).image.split(",")[1], text.slice(end)]) : file;
}

/** A file small enough to hand to Python, if taking out its pictures makes it so. */
export async function lightened(file) {
  if (file.size <= HEAVY_MAP || file.size > LARGEST_WITH_PICTURES) return file;
  if (!(await file.slice(0, 1000).text()).includes("vulcania")) return file.size > LARGEST_MAP ? file : withSmallerPicture(file);
  if (file.size <= LARGEST_FILE) return file;
  const text = await file.text();
  const start = text.lastIndexOf('"pictures"');
  if (start < 0) return file;
  waiting = new Map();
  const rest = text.slice(start).replace(PICTURE, (_, image) => {
    const standIn = `data:image/png;base64,waiting${waiting.size}`;
    waiting.set(standIn, image);
    return `"${standIn}"`;
  });
  return new Blob([text.slice(0, start), rest]);
}

/** The picture that an address in a lightened file stands for, or else the address itself. */
export const realPicture = (image) => waiting.get(image) ?? image;

export const forgetPictures = () => waiting.clear();
