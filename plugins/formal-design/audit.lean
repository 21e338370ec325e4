/-
`lean --run audit.lean FILE` prints one line of JSON: Lean's messages for the file, and the axioms of each declaration.
The file is compiled in a process of its own, so that its code can neither print that line nor change how it is made.
-/
import Lean.Replay
import Lean.Util.CollectAxioms
import Lean.Data.Json
open Lean

/-- A file can switch the kernel off, so what it compiled to is put through the kernel again. -/
def audit (compiled : System.FilePath) : IO (Array Json) := do
  let (data, _) ← readModuleData compiled
  let imported ← importModules data.imports {}
  let env ← imported.replay (data.constants.foldl (fun all info => all.insert info.name info) {})
  let checked := data.constants.filter fun info => !info.isUnsafe && !info.isPartial
  checked.mapM fun info => do
    let (axioms, _) ← (collectAxioms info.name : CoreM _).toIO { fileName := "", fileMap := default } { env }
    return json% {
      name: $(((privateToUserName? info.name).getD info.name).toString),
      isTheorem: $(info matches .thmInfo _),
      axioms: $(axioms.map (·.toString))
    }

def main (args : List String) : IO Unit := IO.FS.withTempDir fun directory => do
  let file : System.FilePath := args.head!
  let lean := (← IO.appPath).toString
  let compiled := directory / "Design.olean"
  let root := file.parent.getD "."
  let run ← IO.Process.output { cmd := lean, args := #[s!"--root={root}", "-o", compiled.toString, file.toString] }
  let compiles := run.exitCode == 0 && (← compiled.pathExists)
  initSearchPath (← findSysroot lean)
  let declarations ← if compiles then audit compiled else pure #[]
  IO.println (json% { compiles: $compiles, messages: $(run.stdout ++ run.stderr), declarations: $declarations }).compress
