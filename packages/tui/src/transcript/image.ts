import { renderImage } from '@earendil-works/pi-tui'
import { getTerminalCapabilities } from '../text/capabilities.ts'
import { MARGIN } from '../text/layout.ts'

const MAX_COLUMNS = 40
const THUMBNAIL = { width: 720, height: 400 }
const PIXELS_PER_COLUMN = THUMBNAIL.width / MAX_COLUMNS

/** Returns an image as scrollback lines, or none if the terminal has no image support. */
export async function drawImage(bytes: Buffer, width: number): Promise<string[]> {
  if (!getTerminalCapabilities().images) return []
  const { default: sharp } = await import('sharp')
  const { data, info } = await sharp(bytes)
    .autoOrient()
    .resize({ ...THUMBNAIL, fit: 'inside', withoutEnlargement: true })
    .png()
    .toBuffer({ resolveWithObject: true })
  const maxWidthCells = Math.min(Math.ceil(info.width / PIXELS_PER_COLUMN), width - MARGIN.length)
  const size = { widthPx: info.width, heightPx: info.height }
  const image = renderImage(data.toString('base64'), size, { maxWidthCells, moveCursor: false })
  if (!image) return []
  // Print the blank rows first, so that the window has scrolled before the image is drawn over them.
  return [...Array<string>(image.rows).fill(''), `\x1B7\x1B[${image.rows}A${MARGIN}${image.sequence}\x1B8`]
}
