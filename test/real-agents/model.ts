import { LLMock, type ChatCompletionRequest, type FixtureResponse } from '@copilotkit/aimock';
import { buildRequest } from '../../src/title/request.ts';
import type { Sandbox } from '../helpers/sandbox.ts';

export const OUR_INSTRUCTIONS = JSON.stringify(buildRequest({ prompt: 'x' }).system.slice(0, 40)).slice(1, -1);

type Answer = FixtureResponse | undefined;

/** A loopback stand-in for every vendor's API. It tells our title requests from an agent's own turns. */
export class Model {
  mock = new LLMock({ host: '127.0.0.1', port: 0 });
  title = 'Model title';
  titleFor: (request: ChatCompletionRequest) => string = () => this.title;
  titleRequests: ChatCompletionRequest[] = [];
  turns: ChatCompletionRequest[] = [];
  /** Answers an agent's own request; undefined gives a plain "All done." */
  answer: (request: ChatCompletionRequest) => Answer | Promise<Answer> = () => undefined;
  #gate = Promise.resolve();
  release = () => {};

  static async start(sandbox: Sandbox) {
    const model = new Model();
    model.mock.addFixture({ match: { predicate: () => true }, response: (request) => model.#respond(request) });
    await model.mock.start();
    sandbox.onDispose(() => (model.release(), model.mock.stop()));
    return model;
  }

  get url() {
    return this.mock.url;
  }

  /** Title requests wait until `release`. */
  hold() {
    this.#gate = new Promise((resolve) => (this.release = resolve));
  }

  /** Makes the next turn that is offered this tool call it, once. */
  callTool(name: string, input: object) {
    const previous = this.answer;
    this.answer = (request) => {
      if (!request.tools?.some((tool) => tool.function?.name === name)) return previous(request);
      this.answer = previous;
      return { toolCalls: [{ name, arguments: JSON.stringify(input) }] };
    };
  }

  /** Whether one of the agent's own requests held this text. */
  heard(text: string) {
    return this.turns.some((request) => JSON.stringify(request.messages).includes(text));
  }

  async #respond(request: ChatCompletionRequest): Promise<FixtureResponse> {
    if (!JSON.stringify(request.messages).includes(OUR_INSTRUCTIONS)) {
      this.turns.push(request);
      return (await this.answer(request)) ?? { content: 'All done.' };
    }
    this.titleRequests.push(request);
    const content = this.titleFor(request);
    await this.#gate;
    return { content };
  }
}
