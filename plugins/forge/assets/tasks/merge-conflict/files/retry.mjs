<<<<<<< ours
export async function retry(work, { tries = 3 } = {}) {
=======
export async function retry(work, { shouldRetry = () => true } = {}) {
>>>>>>> theirs
  for (let attempt = 1; ; attempt++) {
    try {
      return await work(attempt)
    } catch (error) {
<<<<<<< ours
      if (attempt >= tries) throw error
=======
      if (attempt >= 3 || !shouldRetry(error)) throw error
>>>>>>> theirs
    }
  }
}
