const users = [{ id: 1, name: 'admin' }]

export const findUser = (id) => users.find((user) => user.id === id)

export const getUserCount = () => users.length
