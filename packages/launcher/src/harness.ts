import type { Context } from '@deepseek-ai/cordis'
import { type BootOptions, bootProfile } from './boot/index.ts'

/** Boots a profile, runs `work`, then disposes the profile. */
export async function withHarness<Value>(options: BootOptions, work: (ctx: Context) => Promise<Value>): Promise<Value> {
  const ctx = await bootProfile(options)
  try {
    return await work(ctx)
  } finally {
    await ctx.fiber.dispose()
  }
}
