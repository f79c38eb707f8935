import { wordSet } from '../text/lazy.ts';

/**
 * Common words that are long or oddly spelt enough to pass for made-up ones. Names, places and words that people
 * like as passwords, such as `administrator` and `snowflake`, are left out.
 */
export const longWords = wordSet(`
  accommodate accountant acknowledge advertiser aerospace agriculture alongside alphabetical alphabetize alternative
  ambiguous analytical analyzing anniversary anonymize apostrophe appropriate approximate architectural architecture
  asynchronous atmosphere authority autoscaler autovacuum background backpressure bandwidth bestseller bibliography
  biography blueprint bluetooth boilerplate bookkeeping bottleneck breakdown breakpoint calculator cancellation
  capability changelog characteristic checklist checkpoint circumstance classroom cloudflare cloudformation cloudwatch
  collaborate collaborator communicate community comparison competitor computational concurrency conditional
  conference consequence consistency consolidate constructor consultant contractor contributor convenience
  conventional convergence coordinate coordinator correctness countdown dataclass dataframe deduplicate demographic
  demonstrate deprecate deserialize deterministic devcontainer dictionary difference differential differentiate
  difficulty dimensional directories disclaimer disconnect discrepancy distinguish distributor dockerfile downgrade
  educational elasticsearch electronics environmental exceptional expenditure experience experimental exponential
  filesystem flashcard framework frequency fullscreen fundamental furthermore geographical headquarters healthcare
  healthcheck heartbeat hierarchical hierarchy highlight housekeeping hypothesis idempotency idempotent identifier
  impersonate inappropriate inconsistency inconsistent incorporate incremental independent individual informational
  infrastructure ingredient inheritance initiative instructor intelligence intelligent interceptor intermediate
  intermittent international introductory javascript keybinding langchain leaderboard lifecycle lightweight likelihood
  localstorage maintenance manufacture manufacturer marketplace mathematical matplotlib meanwhile merchandise
  methodology microservice multiplayer multitenant neighborhood neighbourhood newsletter nonprofit opentelemetry
  operational opportunity orchestrate orchestrator organizational overwritten participant participate partnership
  percentage peripheral persistence perspective photograph photographer photography playground polyfill polymorphism
  possibility practitioner preference preliminary prerequisite professional programmer promotional proprietary
  prototype pyproject questionnaire relationship representative researcher residential respondent responsibility
  restaurant restructure salesperson scenario scholarship screenshot scrollbar segfault serializer sessionstorage
  shareholder shortcut significant simultaneous slideshow snapshot specialist sponsorship spreadsheet sqlalchemy
  stacktrace stakeholder standardize statistical storefront storybook streamline stylesheet subcategory subcommand
  subdirectory subdomain subfolder submodule subscriber substantial supervisor synchronous synthetic technology
  temperature terminology testimonial theoretical throughput thumbnail timesheet timestamp toolchain traditional
  transactional transcript translator transparency transparent troubleshoot typography unnecessary unsubscribe
  vulnerability walkthrough warehouse webassembly websocket whiteboard woocommerce workaround workspace worldwide`);
