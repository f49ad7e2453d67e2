/** On the pages that show no online games, a player still hears of theirs. */

import { Account } from "./account.js";
import { callAttention } from "./attention.js";

const account = new Account();
callAttention(account);
account.refresh();
