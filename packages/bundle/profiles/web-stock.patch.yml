# What differs from web.patch.yml when dsh's own launcher boots it. Only `npm run bundle` reads this.
- insert:
    - { id: reins-host, name: '@reins/web/stock' }
    # It serves the page. Its address would lack the token, and its prompt sections are not ours.
    - id: web-runtime
      name: '@deepseek-ai/dsh-web-app'
      config: { openBrowser: false, printUrl: false, surfaceContext: false }

- { id: reins-web-site, disabled: true }
- { id: modules, inject: [] }
- { id: tools, config: {} }

- id: attachment-local
  config:
    dshHome: !!js dshHomePath()

- id: reins-web-server
  inject: [webStartup]
  config:
    host: 127.0.0.1
    port: !!js ctx.webStartup.port ?? 3080

- id: reins-web
  inject: [reinsHost, webStartup]
  config:
    launch: !!js ctx.reinsHost.launch
    openBrowser: !!js ctx.webStartup.openBrowser
