# dsh's web app, on top of cordis.patch.yml. Of its rows, only those that store, serve and draw are here: its tools,
# model adapters, presets, title requests and telemetry would go round the gate or the accounts.
# Names resolve among the dependencies of packages/web. `reins web` sets the port and the launch options.
- insert:
    - { id: storage, name: '@deepseek-ai/dsh-storage' }
    - id: storage-json
      name: '@deepseek-ai/dsh-storage-json'
      config:
        root: !!js dshHomePath('web')
    - { id: storage-domain, name: '@deepseek-ai/dsh-storage-domain', config: { backend: json } }
    - id: settings
      name: '@deepseek-ai/dsh-settings-file'
      config:
        path: !!js dshHomePath('web', 'preferences.yaml')
        watch: false
    - { id: workspace, name: '@deepseek-ai/dsh-workspace' }
    - { id: session-projection, name: '@deepseek-ai/dsh-session-projection' }
    - id: session-projection-cache
      name: '@deepseek-ai/dsh-session-projection-cache'
      config: { writeEveryEvents: 200, writeIntervalMs: 5000 }
    - { id: session-stats, name: '@deepseek-ai/dsh-session-stats' }
    - id: session-title
      name: '@deepseek-ai/dsh-session-title'
      config: { fallbackMaxWords: 12, fallbackMaxBytes: 80, maxTitleBytes: 400 }
    - { id: user-questions, name: '@deepseek-ai/dsh-user-questions' }
    - { id: directory-browser, name: '@deepseek-ai/dsh-host-directory-picker-browse' }
    - { id: connection, name: '@deepseek-ai/dsh-client-connection' }

    - { id: reins-web-server, name: '@reins/web/server', config: { host: 127.0.0.1, port: 0 } }
    - id: reins-web-site
      name: '@reins/web/site'
      config:
        profile: !!js dshHomePath('profiles', 'web')
    - { id: reins-web-gateway, name: '@reins/web/gateway' }
    - id: reins-web
      name: '@reins/web'
      config:
        openBrowser: false
        launch: !!js '({ cwd: process.cwd(), env: { ...process.env } })'

    # Each of these has a half that runs in the page.
    - { id: modules, name: '@deepseek-ai/dsh-client-modules', inject: [clientResolver] }
    - { id: typert, name: '@deepseek-ai/dsh-typert-registry' }
    - { id: typert-gateway, name: '@deepseek-ai/dsh-api-gateway' }
    - { id: api-remotes, name: '@deepseek-ai/dsh-api-remotes' }
    - { id: client-runtime, name: '@deepseek-ai/dsh-client-runtime' }
    - { id: locale, name: '@deepseek-ai/dsh-client-locale' }
    - { id: ui-theme, name: '@deepseek-ai/dsh-client-ui-theme' }
    - { id: ui-layout, name: '@deepseek-ai/dsh-client-ui-layout' }
    - { id: ui-renderer, name: '@deepseek-ai/dsh-client-ui-renderer' }
    - { id: ui-sidebar, name: '@deepseek-ai/dsh-client-ui-sidebar' }
    - { id: ui-settings, name: '@deepseek-ai/dsh-client-ui-settings' }
    - { id: ui-settings-general, name: '@deepseek-ai/dsh-client-ui-settings-general' }
    - { id: ui-conversation, name: '@deepseek-ai/dsh-client-ui-conversation' }
    - { id: ui-attachment, name: '@deepseek-ai/dsh-client-ui-attachment' }
    - { id: ui-workspace, name: '@deepseek-ai/dsh-client-ui-workspace' }
    - { id: ui-directory-picker, name: '@deepseek-ai/dsh-client-ui-directory-picker-browse' }
    - { id: ui-input-trigger, name: '@deepseek-ai/dsh-client-ui-input-trigger' }
    - { id: ui-trajectory, name: '@deepseek-ai/dsh-client-ui-trajectory' }
