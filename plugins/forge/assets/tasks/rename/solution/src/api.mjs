import * as users from './users.mjs'

const ROUTES = { user: 'findUser', count: 'getUserCount' }

export const handle = (route, id) => users[ROUTES[route]](id)
