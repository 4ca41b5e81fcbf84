import { savedToken } from "./api.js";

const spec = await (await fetch("openapi.json")).json();
spec.servers = [{ url: new URL(".", location).href }]; // a proxy may add a path
const ui = SwaggerUIBundle({
  spec,
  dom_id: "#api",
  tryItOutEnabled: true,
  validatorUrl: null,
  onComplete: () => savedToken() && ui.preauthorizeApiKey("token", savedToken()),
});
