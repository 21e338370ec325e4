export async function retry(work, { tries = 3, shouldRetry = () => true } = {}) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work(attempt)
    } catch (error) {
      if (attempt >= tries || !shouldRetry(error)) throw error
    }
  }
}
