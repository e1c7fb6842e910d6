import path from 'node:path';
import { readdressed } from '../../core/page/addresses';
import { imagesIn } from '../../core/page/shown';
import { fileAt } from '../../release/site/attachments';
import { unusedName } from '../../system/disk/names';
import { pathFrom, readBytes, shown } from '../../system/disk/read';
import type { Files } from './given-files';

const PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;
/** Outside a kata's folder, or where its files mean something else. */
const UNFIT = /(^|\/)\.|^(files|hidden)\//i;

/** An address that starts with `/` is from the root of the course's site, which is some folder above the page. */
function sourceOf(folder: string, href: string): string | undefined {
  if (!href.startsWith('/')) return fileAt(folder, href);
  const above = path.dirname(folder);
  return fileAt(folder, href.slice(1)) ?? (above === folder ? undefined : sourceOf(above, href));
}

/** The images that a page shows, by their place in a kata's folder, and its README with their addresses there. */
export function imagesOf(readme: string, page: string): { readme: string; files: Files; warnings: string[] } {
  const folder = path.dirname(path.resolve(page));
  const files: Files = new Map();
  const warnings: string[] = [];
  const moved: [href: string, file: string][] = [];
  for (const href of imagesIn(readme)) {
    const file = sourceOf(folder, href);
    if (!file || !PICTURE.test(file)) {
      const cause = file ? 'is no PNG, JPEG, GIF, WebP, AVIF or SVG file' : 'is not there';
      warnings.push(`${shown(page)} shows the image ${href}, which ${cause}. "kata check" fails without it.`);
      continue;
    }
    const place = pathFrom(folder, file);
    if (/^\/|\.\.\//.test(href) || UNFIT.test(place)) moved.push([href, file]);
    else files.set(place, readBytes(file));
  }
  for (const [href, file] of moved) {
    const { name, ext } = path.parse(file);
    const placeOf = (stem: string): string => `images/${stem}${ext}`;
    const place = placeOf(unusedName(name.replace(/[^\w-]+/g, '-'), (stem) => files.has(placeOf(stem))));
    files.set(place, readBytes(file));
    readme = readdressed(readme, href, () => place);
  }
  return { readme, files, warnings };
}
