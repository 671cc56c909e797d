// A real OpenID Connect provider on loopback. Any password signs in any name, and `ann+ml+web` is in two groups.
import { createServer } from "node:http";
import Provider from "oidc-provider";

const { port, clients, seconds } = JSON.parse(process.argv[2]);
const provider = new Provider(`http://localhost:${port}`, {
  clients,
  claims: { openid: ["sub"], groups: ["groups"] },
  conformIdTokenClaims: false,
  cookies: { keys: ["of these tests"] },
  features: { deviceFlow: { enabled: true }, revocation: { enabled: true } },
  pkce: { required: () => true },
  ttl: { IdToken: (_context, _token, client) => seconds[client.clientId] },
  issueRefreshToken: (_context, client) => client.grantTypeAllowed("refresh_token"),
  findAccount: (_context, id) => ({ accountId: id, claims: () => ({ sub: id, groups: id.split("+").slice(1) }) }),
});
provider.use(async (context, next) => {
  await next();
  if (context.oidc?.route === "device_authorization") context.body = { ...context.body, interval: 1 };
  // Its pages would load a font from another site.
  if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/g, "");
});
createServer(provider.callback()).listen(port, "127.0.0.1");
