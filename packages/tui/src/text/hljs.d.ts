// The library's own types bring in the browser's globals, which would replace Node's in every package.
declare const hljs: {
  highlight(code: string, options: { language: string; ignoreIllegals: boolean }): { value: string }
  getLanguage(name: string): object | undefined
  listLanguages(): string[]
  registerLanguage(name: string, grammar: object): void
}
export default hljs
