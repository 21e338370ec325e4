import { type ExternalExecutable } from '@reins/base'

export const QUINT: ExternalExecutable = {
  name: 'quint',
  install: 'npm install -g @informalsystems/quint',
  mayBeInProject: true,
}
export const LEAN: ExternalExecutable = { name: 'lean', install: 'micromamba install -c conda-forge lean4' }
export const JAVA: ExternalExecutable = { name: 'java', install: 'micromamba install -c conda-forge openjdk' }
