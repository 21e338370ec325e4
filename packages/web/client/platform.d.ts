// dsh's page supplies this module. Installing it would bring a highlighter and KaTeX for the sake of one type.
declare module '@deepseek-ai/dsh-client-ui-primitives' {
  export function MarkdownText(props: {
    text: string
    codeLabels: { copyLabel: string; copiedLabel: string }
  }): import('react').ReactNode
}

declare module '*.css' {
  const text: string
  export default text
}
