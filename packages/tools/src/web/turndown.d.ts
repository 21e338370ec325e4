// Neither package ships types, and the published ones need the entire DOM library.

declare module 'turndown' {
  export interface HtmlNode {
    nodeName: string
    getAttribute(name: string): string | null
  }

  export default class Turndown {
    constructor(options: { headingStyle: 'atx'; codeBlockStyle: 'fenced'; bulletListMarker: '-' })
    use(plugin: (service: Turndown) => void): this
    addRule(
      name: string,
      rule: { filter: string | string[]; replacement(content: string, node: HtmlNode): string },
    ): this
    turndown(html: string): string
  }
}

declare module '@joplin/turndown-plugin-gfm' {
  import type Turndown from 'turndown'

  export function gfm(service: Turndown): void
}
