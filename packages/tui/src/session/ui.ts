import type { Composer } from '../editor/composer.ts'
import type { PanelStack } from '../panels/panels.ts'
import type { Screen } from '../screen/screen.ts'
import type { Alerts } from '../status/alerts.ts'

/** The UI components that outlive any one conversation. */
export interface Ui {
  screen: Screen
  panels: PanelStack
  composer: Composer
  alerts: Alerts
  quit: () => void
}
