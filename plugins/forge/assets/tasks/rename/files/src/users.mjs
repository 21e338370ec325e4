const users = [{ id: 1, name: 'admin' }]

export const getUser = (id) => users.find((user) => user.id === id)

export const getUserCount = () => users.length
